#pragma once

#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/decisions/ways.hpp>
#include <banditcheck/checks/policies/local_run.hpp>

namespace banditcheck {

/// A move by the rule of the run's phase, which takes the first of ties. Draws must have been made.
template <class AnyRun>
Action draw_move(AnyRun& run, const CompiledPhase& phase, std::size_t actions, Random& random) {
  if (phase.rule != Rule::weights) {
    const bool explores = phase.explore && random.uniform() < run.explore();
    return explores ? random.below(actions) : run.choice();
  }
  const std::span<const double> chances = run.chances();
  double point = random.uniform();
  Action chosen = 0;
  for (Action action = 0; action < chances.size() && point >= 0; ++action) {
    if (chances[action] > 0) chosen = action;
    point -= chances[action];
  }
  return chosen;
}

/// Plays a randomised policy for the simulator, with its chance drawn from each run's seed. It
/// works in doubles, but takes the exact side of each close decision. Throws
/// `std::invalid_argument` if a formula has no value.
class ChanceAgent final : public Agent, public ExactObserver {
 public:
  /// Every run must have this setting. Only a test would forbid the shortcut of a `LocalRun`, which
  /// changes no move.
  explicit ChanceAgent(std::shared_ptr<const Setting> setting, bool may_shortcut = true);

  void start(const RunSetup& setup) override;
  Action choose() override;
  void observe(Action action, Context context, double reward) override;
  void expect_reward(const Rational& reward) override { exact_reward_ = &reward; }

 private:
  std::shared_ptr<const Setting> setting_;
  std::vector<Pin> constant_sides_;
  /// Whether a round can bring a close decision. If so `ways_` plays, and otherwise `run_`.
  bool may_come_close_;
  bool has_shortcut_;
  std::unique_ptr<Ways> ways_;
  std::unique_ptr<FloatRun> run_;
  std::unique_ptr<LocalRun> local_;
  const Rational* exact_reward_ = nullptr;
  std::size_t actions_ = 0;
  Random random_{0};
};

/// Of runs with this guess and horizon.
AgentFactory chance_agents(const PolicyFile& policy, const Table& guess, Count horizon);

}  // namespace banditcheck
