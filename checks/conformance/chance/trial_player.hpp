#pragma once

#include <banditcheck/checks/conformance/chance/chance_judge.hpp>
#include <banditcheck/checks/conformance/chance/trial.hpp>
#include <unordered_set>

namespace banditcheck {

/// Gives one agent runs, each with a seed of its own, and keeps them. Its methods throw
/// `AgentFailure` and `OutOfTime`.
class TrialPlayer {
 public:
  /// Players with different `stream`s share no draws.
  TrialPlayer(Agent& agent, const Referee& referee, std::uint64_t stream)
      : agent_(agent), referee_(referee), random_(referee.seed, 12, stream) {}

  /// Plays whole runs until they have so many rounds, or the judge, if there is one, has seen
  /// enough.
  void play(const ChanceTrial& trial, Count rounds, ChanceJudge* judge);
  /// Gives the agent the same outcomes, round by round, whatever it plays.
  void replay(const Episode& episode, ChanceJudge& judge);

  std::vector<Episode> episodes;
  /// Whether the judge is told only what a trace can keep: the chance of the move itself.
  bool drops_lists = false;

 private:
  void play_run(RunSetup setup, Count length, ChanceJudge* judge,
                const std::function<Round(Action, Count)>& respond);

  Agent& agent_;
  const Referee& referee_;
  Random random_;
  std::unordered_set<std::uint32_t> used_seeds_;
};

}  // namespace banditcheck
