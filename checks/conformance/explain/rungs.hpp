#pragma once

#include <banditcheck/checks/conformance/explain/form.hpp>

namespace banditcheck {

/// The deterministic forms that may explain some moves, in rungs from the simplest up. A rung is
/// made only once those below it have failed. Its methods throw `OutOfTime`.
class Rungs {
 public:
  /// The rungs below this are quick to try.
  static constexpr std::size_t quick = 4;

  explicit Rungs(const DiagnosisRequest& request) : request_(request) {}

  /// Absent past the last.
  std::optional<std::vector<Form>> rung(std::size_t number, const Episodes& runs);
  /// The policy under which the fewest moves are wrong, with rough numbers.
  std::optional<Explanation> nearest(const Episodes& runs);

 private:
  using Forms = std::vector<Form>;

  Forms standing_still(const Episodes& runs);
  Forms plainest(const Episodes& runs);
  Forms others_fitted(const Episodes& runs);
  Forms fitted_jointly(const Episodes& runs);
  Forms others_with_a_bug(const Episodes& runs);
  Forms rounded_finely(const Episodes& runs);
  Forms rounded_coarsely(const Episodes& runs);
  Forms in_batches(const Episodes& runs);
  Forms in_batches_fitted_jointly(const Episodes& runs);
  Forms bugs_fitted(const Episodes& runs);
  Forms miswritings_fitted(const Episodes& runs);
  Forms warmed_up(const Episodes& runs);

  Forms at_tolerance(const Rational& tolerance, const Episodes& runs);
  [[nodiscard]] Diagnosis all_shapes(const Episodes& runs) const;
  /// Those of the definition, or else of the few policies that come nearest.
  Diagnosis near_shapes(const Episodes& runs, std::size_t most_policies = 3);
  void rank_catalogue(const Episodes& runs);

  DiagnosisRequest request_;
  /// As the catalogue has them, the nearest first.
  Diagnosis ranking_;
  std::optional<Explanation> nearest_;
  Diagnosis batched_;
};

}  // namespace banditcheck
