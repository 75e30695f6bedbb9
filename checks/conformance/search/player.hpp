#pragma once

#include <banditcheck/checks/conformance/judge/judge.hpp>
#include <banditcheck/checks/conformance/search/opponent.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

#include <unordered_set>

namespace banditcheck {

/// Gives one agent runs, and keeps them. Its methods throw `AgentFailure` and `OutOfTime`.
///
/// With a judge, a run ends once the moves deviate or can no longer be judged. Without one, the
/// moves are only recorded.
class Player {
 public:
  /// Players with different `number`s share no draws. The agent and the terms must outlive it.
  Player(Agent& agent, const Terms& terms, std::uint64_t number = 0);

  const Episode& play(const Scenario& scenario, Judge* judge);
  /// Plays whole runs until they have so many rounds.
  void repeat(const Scenario& scenario, Count rounds, Judge* judge);
  /// Gives the agent the same outcomes, round by round, whatever it plays.
  const Episode& replay(const Episode& model, Judge& judge);

  std::vector<Episode> episodes;
  /// Whether the judge is told only what a trace can keep: the chance of the move itself.
  bool drops_lists = false;

 private:
  std::uint32_t next_seed();
  const Episode& run(RunSetup setup, Judge* judge, Opponent& opponent);

  Agent& agent_;
  const Terms& terms_;
  Random outcome_seeds_;
  Random run_seeds_;
  std::unordered_set<std::uint32_t> used_seeds_;
};

/// The run that the definition itself makes of a scenario. That is quick, and tells whether a
/// program's would be worth its time.
Episode rehearse(const Scenario& scenario, const Terms& terms, std::uint64_t number = 0);

/// One run of the model's outcomes, with a judge of its own.
Episode replay_alone(Agent& agent, const Terms& terms, const Episode& model);

}  // namespace banditcheck
