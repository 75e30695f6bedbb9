#pragma once

#include <banditcheck/checks/conformance/search/scenario.hpp>
#include <banditcheck/checks/numeric/random.hpp>

namespace banditcheck {

struct Round {
  Action action;
  Context context;
  double reward;
};

/// An outcome drawn from the scenario's frequencies and rewards.
Round by_chance(const Scenario& scenario, Action played, bool binary_rewards, Random& random);

/// Plays the environment's part in a scenario. It sees each move before it picks the outcome, and
/// both the scenario and the judge must outlive it.
class Steering {
 public:
  Steering(const Scenario& scenario, const Judge& judge, bool binary_rewards, const Random& random);

  Round respond(Action played);
  /// Whether the rest of the run would show nothing new.
  [[nodiscard]] bool is_finished() const { return rounds_to_linger_ <= 0; }

 private:
  enum class Stage : std::uint8_t { approach, cross, recover, near_ties };

  Round by_quota(Action played, Phase step);
  Round towards_tie(Action played);
  Round towards_threshold(Action played);
  /// The outcome after which `measure` of the scores is nearest `goal`, on its side of 0 if any is.
  template <class Measure>
  Round towards(double goal, Action played, const Measure& measure);

  const Scenario& scenario_;
  const Judge& judge_;
  bool binary_rewards_;
  Random random_;
  Grid owed_rewards_;
  RoundedHistory imagined_;
  Scores scores_;
  bool spell_steers_ = false;
  Count spell_left_ = 0;
  Stage stage_ = Stage::approach;
  Count rounds_in_stage_ = 0;
  Count rounds_to_linger_ = 300;
};

}  // namespace banditcheck
