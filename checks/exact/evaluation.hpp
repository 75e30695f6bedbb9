#pragma once

#include <banditcheck/checks/exact/state_budget.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/reference/history.hpp>
#include <banditcheck/reference/policy_spec.hpp>

#include <functional>
#include <map>

namespace banditcheck {

struct ExactOptions {
  bool wants_law = false;
  /// Ends a run at the first history that it accepts. Of the tallies, only those that the policy
  /// itself uses are filled in.
  std::function<bool(const History&)> stops = {};
};

struct ExactResult {
  Rational regret;
  /// Expected, by action.
  Row pulls;
  Rational switch_chance;
  /// That `stops` ended the run.
  Rational stop_chance;
  /// From each value of Σ n_a·Δ_a to its chance, if asked for.
  std::map<Rational, Rational> law;
  /// Comparisons that the full precision left open, and that were taken for ties.
  Count open_ties = 0;
  /// Whether a file's state grew too long for a fraction.
  bool has_rounded_state = false;
};

/// Sums over every way that a run can go, merging histories with the same tallies. Ties go to the
/// lowest action. Throws `BudgetSpent`, and `std::invalid_argument` for a randomised policy.
ExactResult evaluate_exactly(const PolicyFile& policy, const Environment& environment,
                             Count horizon, StateBudget& budget, const ExactOptions& options = {});

}  // namespace banditcheck
