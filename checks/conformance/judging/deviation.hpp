#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/simulation/agent.hpp>

namespace banditcheck {

/// A move that the definition does not allow.
struct Deviation {
  /// From 1.
  Count round;
  Action played;
  std::vector<Action> allowed;
  /// The rule in force, the tallies and the indices, for people.
  std::string explanation;
  /// Of a policy file: the least tolerance at which the move is legal, if there is one.
  std::optional<double> tolerance_needed = {};
};

/// A table in an explanation lists so many actions or contexts, beside those that matter most.
inline constexpr std::size_t most_rows = 30;

/// As "In round 3 (K = 2, Z = 2, T = 10) action 1 was played, but ucb allows only 0."
std::string headline_of(const Deviation& deviation, const std::string& policy,
                        const RunSetup& sizes, const Labels& actions);

/// Marks a row of a table as the action played, or as an allowed one.
void mark_row(const Deviation& deviation, Action action, Strings& row);

}  // namespace banditcheck
