#pragma once

#include <banditcheck/checks/conformance/judging/deviation.hpp>
#include <banditcheck/checks/conformance/search/steering.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/checks/system/deadline.hpp>

#include <optional>

namespace banditcheck {

/// One run of an agent. The outcome of the last round was never shown to it.
struct Episode {
  RunSetup setup;
  std::vector<Round> rounds = {};
  /// The first, if any.
  std::optional<Deviation> deviation = {};
};

/// Runs agents and judges their moves. Its methods throw `AgentFailure` and `OutOfTime`.
struct Referee {
  PolicySpec policy;
  Leniency leniency = {};
  bool binary_rewards = false;
  std::uint64_t seed = 1;
  Deadline deadline = {};
  /// Whether a run, and a search, ends at its first deviation.
  bool stops = true;
  /// How many agents may be tried at once against explanations of a failure.
  unsigned threads = 1;

  [[nodiscard]] Judge judge_for(const RunSetup& setup) const;
  Episode play(Agent& agent, const Scenario& scenario, const Random& random,
               Branches& reached) const;
  /// Gives the agent the same outcomes, round by round, whatever it plays.
  Episode replay(Agent& agent, const Episode& episode) const;
};

}  // namespace banditcheck
