#pragma once

#include <banditcheck/checks/policies/round.hpp>
#include <banditcheck/checks/simulation/agent.hpp>

#include <string>

namespace banditcheck {

/// A move that the definition does not allow.
struct Deviation {
  /// From 1.
  Count round;
  Action played;
  std::vector<Action> allowed;
  /// The rule in force, the tallies and the indices, for people.
  std::string explanation;
  /// The least tolerance at which the move is legal, if there is one.
  std::optional<double> tolerance_needed = {};
};

/// The record of one run. The outcome of the last round was never shown to the agent.
struct Episode {
  RunSetup setup;
  std::vector<Round> rounds = {};
  /// In its last round, if there was one.
  std::optional<Deviation> deviation = {};
  /// By round: the chance that the agent stated for its move. Empty if it stated none.
  std::vector<std::optional<double>> propensities = {};
};

}  // namespace banditcheck
