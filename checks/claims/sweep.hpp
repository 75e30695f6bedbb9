#pragma once

#include <banditcheck/checks/claims/baseline.hpp>

namespace banditcheck {

/// Each of some policies at each of some horizons.
struct Sweep {
  std::vector<Contender> contenders;
  std::vector<Count> horizons;
  /// Where to log every round. It takes one policy and one horizon.
  std::optional<std::string> trace;
  /// Old results, which must have a row for each new one.
  std::optional<Baseline> baseline;
};

/// Adds a row for each case to `results`, which names the environment, the runs and the shard.
void run_sweep(const Sweep& sweep, const Effort& effort, Results& results);

/// Judges each row against the baseline's.
std::vector<CheckedClaim> compare_with(const Baseline& baseline, const Results& results,
                                       bool is_lone_policy);

}  // namespace banditcheck
