#pragma once

#include <banditcheck/checks/conformance/explain/descent.hpp>
#include <banditcheck/checks/conformance/explain/log_loss.hpp>
#include <banditcheck/checks/conformance/explain/loss_surface.hpp>

namespace banditcheck {

/// A randomised form, at the best values found so far.
struct Entrant {
  Form form;
  FitPoint point = {form.written()};
  double noise = 0;
  /// Around where the last fit began, if its law has draws.
  std::optional<LossSurface> surface = {};

  /// Its loss, and a price for each step and each fitted number, so that the simplest wins a near
  /// thing.
  [[nodiscard]] double cost() const;
  [[nodiscard]] bool has_draws() const { return form.start.behaviour.policy->has_draws(); }
};

/// The cheapest first.
using Entrants = std::vector<Entrant>;

/// Compares forms by the likelihood of some runs. Its methods throw `OutOfTime`.
class Heat {
 public:
  /// The terms must outlive it.
  Heat(Episodes runs, const Terms& terms, Count hits)
      : runs_(std::move(runs)), terms_(terms), gauge_{.hits = hits} {}

  /// With `tries_written`, it goes back to its written values if those cost less.
  void measure(Entrant& entrant, bool tries_written) const;
  void measure_all(Entrants& field) const;
  void scan(Entrant& entrant) const;
  /// Of those that it has measured: fits the first few more closely, and drops those that are far
  /// behind.
  void run(Entrants& field, std::size_t most_fitted, double stride, double precision) const;
  /// With so many times the draws.
  [[nodiscard]] Heat sharpened(Count factor) const { return {runs_, terms_, factor * gauge_.hits}; }
  /// Fits one that has draws once more, as this heat measures it.
  void polish(Entrant& entrant) const;
  void for_each(Entrants& field, const std::function<void(Entrant&)>& work) const;

  [[nodiscard]] Descent descent_of(const Form& form) const;
  [[nodiscard]] LogLoss loss_of(const Mutant& candidate) const {
    return log_loss_of(candidate, runs_, terms_, gauge_);
  }
  [[nodiscard]] const Episodes& runs() const { return runs_; }

 private:
  void fit(Entrant& entrant, double stride, double precision) const;
  void step_through_noise(Entrant& entrant) const;

  Episodes runs_;
  const Terms& terms_;
  LossGauge gauge_;
};

void sort_by_cost(Entrants& field);

/// The catalogue's randomised policies and their mistakes, less those that short excerpts of the
/// runs rule out.
Entrants qualifiers(const Episodes& runs, const DiagnosisRequest& request);

}  // namespace banditcheck
