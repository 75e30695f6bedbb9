#pragma once

#include <array>
#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>
#include <banditcheck/theorems/trade_off.hpp>

namespace banditcheck {

/// What a policy paid on a needle pair that was built against it.
struct AdversaryResult {
  NeedlePair pair;
  /// Without the decoy, and with it.
  std::array<Environment, 2> environments;
  std::array<Result, 2> results;
  /// About the sum of the two regrets.
  Finding finding;
  /// The mean on the environment without the decoy. Absent unless every run was played in full.
  std::optional<double> decoy_pulls;
  /// Theorem 6.2's bound at those pulls.
  std::optional<double> lower_bound;
  /// If the runs that choose the decoy were cut short: the rounds that they played in all.
  std::optional<double> rounds_behind_decoy;
};

/// The lesser of 1/8 and √(K/T).
Rational default_needle_gap(Count actions, Count horizon);

/// Makes the action that the policy plays least into the decoy, and measures both regrets.
AdversaryResult play_adversary(const Contender& contender, NeedlePair pair, Count horizon,
                               Count runs, const Effort& asked);

}  // namespace banditcheck
