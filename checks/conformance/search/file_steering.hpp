#pragma once

#include <banditcheck/checks/conformance/search/file_planner.hpp>
#include <banditcheck/checks/conformance/search/steering.hpp>
#include <functional>

namespace banditcheck {

/// Plays the environment's part against a policy file. It sees each move before it picks the
/// outcome, and follows the run in doubles of its own. The scenario must outlive it.
class FileSteering {
 public:
  FileSteering(const PolicyFile& policy, const FileScenario& scenario, const RunSetup& setup,
               bool binary_rewards, Count warm_start, const Random& random);

  Round respond(Action played);
  /// Whether the rest of the run would show nothing new.
  [[nodiscard]] bool is_finished() const { return rounds_left_ <= 0; }

 private:
  enum class Stage : std::uint8_t { approach, cross, recover, near_ties };
  using Measure = std::function<double(FloatRun&)>;

  Round choose_outcome(Action played);
  Round unsteered(Action played);
  Round evenly(Action played);
  Round towards_tie(Action played);
  Round towards_boundary(Action played, const FileScenario::Goal& goal);
  /// The outcome after which `measure` is nearest `goal`, on its side of 0 if any is.
  Round towards(double goal, Action played, const Measure& measure);
  [[nodiscard]] double on_reward_grid(double reward) const;
  [[nodiscard]] bool is_exploring() const;

  const FileScenario& scenario_;
  const Scenario& plan_;
  bool binary_rewards_;
  Count warm_start_;
  Random random_;
  FloatRun run_;
  FloatRun imagined_;
  Grid owed_visits_;
  Grid owed_rewards_;
  Count rounds_left_;
  bool spell_steers_ = false;
  Count spell_left_ = 0;
  Stage stage_ = Stage::approach;
  Count rounds_in_stage_ = 0;
};

}  // namespace banditcheck
