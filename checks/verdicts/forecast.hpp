#pragma once

#include <banditcheck/checks/experiments/effort.hpp>
#include <banditcheck/theorems/statement.hpp>

#include <functional>
#include <optional>
#include <string>

// How many runs a verdict needs, and what they would cost. No verdict rests on any of it.

namespace banditcheck {

/// The least count of two significant digits that is enough. Absent if none below 10¹² is.
std::optional<Count> fewest_runs(const std::function<bool(Count)>& is_enough);

/// The runs that would support the statement, if each had the regret that suits it best. That is
/// known before any run. Regrets lie in [0, `range`].
std::optional<Count> fewest_runs_to_support(const RegretStatement& statement, double bound,
                                            double range, double alpha);

/// After about so many runs of this length, sampling gives up.
Count runs_within_budget(double steps_per_run, const Effort& effort);

/// Each flag that stands in the way of so many runs, with a value that leaves room to spare.
/// Empty if none does.
std::string flags_that_allow(Count runs, double steps_per_run, const Effort& effort);

/// What to expect, after `played` runs that took `seconds` and `steps` in all. Absent if it will
/// soon be over.
std::optional<std::string> describe_pace(std::optional<Count> runs_needed, Count played,
                                         double seconds, Count steps, const Effort& effort);

}  // namespace banditcheck
