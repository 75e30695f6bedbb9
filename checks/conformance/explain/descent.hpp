#pragma once

#include <banditcheck/checks/conformance/explain/form.hpp>

#include <functional>

namespace banditcheck {

/// Values of a form's dials, and how badly they fit.
struct FitPoint {
  DialValues values;
  double loss = 0;
};

/// Looks for the values of a few dials at which a loss is least. It steps by factors, so no value
/// changes its sign, and it stops at a loss of 0. Strides and precisions are logarithms of factors.
class Descent {
 public:
  /// `form` must outlive it. Values that give no policy have an infinite loss.
  Descent(const Form& form, std::function<double(const Mutant&)> loss);
  Descent(const Form& form, std::function<double(const DialValues&)> loss)
      : form_(form), loss_(std::move(loss)) {}

  [[nodiscard]] FitPoint at(DialValues values) const;
  /// Tries a few far values of each dial in turn. Only this moves a dial that is at 0.
  [[nodiscard]] FitPoint scan(FitPoint best, bool moves_quotas = true) const;
  /// By Nelder and Mead's simplex, which follows a narrow valley. It leaves the dials before
  /// `first` alone.
  [[nodiscard]] FitPoint descend(FitPoint start, double stride, double precision,
                                 std::size_t first = 0) const;
  /// Tries 25 values on each side of each quota, at each of these spacings in turn. The loss is
  /// flat between the steps of a quota, so a simplex stalls.
  [[nodiscard]] FitPoint comb_quotas(FitPoint best, std::initializer_list<double> spacings) const;

  /// Tries the nearby values of two digits. Where state feeds on its own chances, a long run fits
  /// the right number and hardly any beside it.
  [[nodiscard]] FitPoint try_round_neighbours(FitPoint best) const;
  /// Gives each dial in turn its written value, or else the roundest, at which the loss can stay
  /// within `allowed` of the best.
  [[nodiscard]] FitPoint round_off(FitPoint best, double allowed, double precision) const;
  /// Of one dial, with the others as they are. An end is a value whose loss is more than `allowed`
  /// higher.
  [[nodiscard]] Interval range(const FitPoint& centre, std::size_t dial, double allowed,
                               double precision, int cuts) const;

 private:
  [[nodiscard]] std::vector<double> rounder_values(std::size_t dial, double value,
                                                   double precision) const;

  const Form& form_;
  std::function<double(const DialValues&)> loss_;
};

}  // namespace banditcheck
