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
  Count open_ties = 0;
  /// By round: the chance that the agent stated for its move. Empty if it stated none.
  std::vector<std::optional<double>> propensities = {};
};

/// Runs agents and judges their moves. Its methods throw `AgentFailure` and `OutOfTime`.
struct Referee {
  AnyPolicy policy;
  Leniency leniency = {};
  bool binary_rewards = false;
  std::uint64_t seed = 1;
  Deadline deadline = {};
  /// Whether a run, and a search, ends at its first deviation.
  bool stops = true;
  /// For trying mutants, and explanations of a failure.
  unsigned threads = 1;
  /// Whether the search of a policy file steers. Only a test of its control would turn this off.
  bool steers = true;
  /// Of a randomised policy: the chance of a wrong `deviates`.
  double alpha = 1e-6;
  /// Of a randomised policy: whether to confirm and explain the verdict, which cannot change it.
  bool explains = true;
  /// Whether only one copy of the program may play at a time.
  bool plays_alone = false;

  [[nodiscard]] std::unique_ptr<RunJudge> judge_for(const RunSetup& setup) const;

  /// `respond` gives each round's outcome, and `is_over` is asked after it, with the rounds so far.
  /// Without a judge, the moves are only recorded.
  Episode run(Agent& agent, const RunSetup& setup, RunJudge* judge,
              const std::function<Round(Action)>& respond,
              const std::function<bool(Count)>& is_over) const;

  /// For a built-in policy.
  Episode play(Agent& agent, const Scenario& scenario, const Random& random,
               Branches& reached) const;
  /// Gives the agent the same outcomes, round by round, whatever it plays.
  Episode replay(Agent& agent, const Episode& episode) const;
};

}  // namespace banditcheck
