#pragma once

#include <banditcheck/checks/claims/baseline.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>

namespace banditcheck {

/// Each of some policies in each of some environments, at each of some horizons.
struct Sweep {
  std::vector<Contender> contenders;
  Strings environments;
  std::vector<Count> horizons;
  /// Where to log every round. It takes one case.
  std::optional<std::string> trace;
  /// Old results, which must have a row for each new one.
  std::optional<Baseline> baseline;
};

/// Adds a row for each case to `results`, which names the runs and the shard.
void run_sweep(const Sweep& sweep, const Effort& effort, EnvironmentLoader& loader,
               Results& results);

/// Judges each row against the baseline's.
std::vector<CheckedClaim> compare_with(const Baseline& baseline, const Results& results,
                                       bool is_lone_policy);

}  // namespace banditcheck
