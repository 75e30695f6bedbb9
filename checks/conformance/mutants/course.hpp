#pragma once

#include <banditcheck/checks/conformance/mutants/derived.hpp>

namespace banditcheck {

/// A history, with the moves that the definition forbids at each stop on the way.
struct Course {
  struct Stop {
    /// By action. Empty where the move is not judged.
    std::vector<bool> is_forbidden;
    /// What happens before the next stop.
    std::vector<FloatRun::Pulls> pulls;
    Count rounds = 1;
  };

  RunSetup setup;
  /// Whether its moves are a program's, a round at a time.
  bool is_played = false;
  std::vector<Stop> stops = {};
  /// Of a random course, by action and context: how often it came up, and its mean reward.
  std::vector<std::vector<double>> frequencies = {};
  std::vector<std::vector<double>> rewards = {};
};

/// What rounding in doubles may add to the tolerance, when they stand in for the judge.
inline constexpr double float_allowance = 1e-7;

/// Call after `advance`.
std::vector<bool> forbidden_moves(FloatRun& definition, double tolerance);

/// The tie rules, of taking the first and taking the last, as bits.
using TieRules = unsigned;
inline constexpr TieRules first_of_ties = 1;
inline constexpr TieRules both_tie_rules = 3;

/// The tie rules under which the course exposes the mutant: its move is forbidden somewhere, or a
/// move that was played is not one of its own. It looks no further once it has all of `wanted`.
TieRules exposed_by(const Course& course, const DerivedMutant& mutant, double tolerance,
                    TieRules wanted);

}  // namespace banditcheck
