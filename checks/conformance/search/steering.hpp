#pragma once

#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>
#include <banditcheck/checks/conformance/search/feature_dealer.hpp>
#include <banditcheck/checks/conformance/search/opponent.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>
#include <banditcheck/checks/policies/float_run.hpp>

#include <set>

namespace banditcheck {

/// A site's second operand less its first.
double margin_at(FloatRun& run, const Site& site, Action action);

/// Plays the environment's part in a scenario. It sees each move before it picks the outcome, and
/// follows the run in doubles of its own. It plans rewards in [0, 1], and stretches them over the
/// scenario's range as they are given. The scenario must outlive it.
class Steering final : public Opponent {
 public:
  Steering(const Scenario& scenario, const Terms& terms, std::uint64_t seed);

  SharedFeatures features() override;
  void respond(Action played, std::vector<Round>& rounds) override;
  [[nodiscard]] bool is_finished() const override;

 private:
  /// Of the way to a boundary and back.
  enum class Leg : std::uint8_t { approach, cross, recover, near_ties };
  using Measure = std::function<double(FloatRun&)>;

  SharedFeatures steered_features();
  Count draw_delay();
  /// Absent where chance is to decide.
  std::optional<Round> steered(Action played);
  Round unsteered(Action played);
  Round by_chance(Action played);
  Round evenly(Action played);
  Round towards_tie(Action played);
  Round towards_boundary(Action played, const Scenario::Goal& goal);
  /// The outcome after which `measure` is nearest `goal`, on its side of 0 if any is.
  Round towards(double goal, Action played, const Measure& measure);
  [[nodiscard]] double mean_reward(Action played, Context context) const;
  [[nodiscard]] double reward_steps() const;
  [[nodiscard]] double on_reward_grid(double reward) const;
  /// The reward that a planned one stands for.
  [[nodiscard]] double as_given(double reward) const;
  /// False for most rounds of a run that remembers too much to be copied in each.
  bool may_imagine();
  [[nodiscard]] bool is_in_opening() const;
  [[nodiscard]] bool is_waiting() const;

  const Scenario& scenario_;
  bool binary_rewards_;
  /// Whether the tolerance is one for code in single precision.
  bool is_coarse_;
  Count warm_start_;
  double distance_;
  Random random_;
  /// By action, so that its outcomes do not hang on how ties with others were broken.
  std::vector<Random> luck_;
  FloatRun run_;
  FloatRun imagined_;
  std::optional<FeatureDealer> dealer_;
  /// The share of outcomes that never come.
  double share_lost_ = 0;
  /// The round that is being played.
  Round present_ = {};
  /// Whether its features will be shown again, so that its reward can be steered.
  bool repeats_features_ = false;
  /// Whether the outcome that is steered is the one due first, and not the present one.
  bool steers_earlier_ = false;
  /// About how many entries have been copied for imagined rounds.
  double copied_ = 0;
  Grid owed_visits_;
  Grid owed_rewards_;
  Count rounds_left_;
  Count opening_left_;
  /// Of a scenario that is to use them all.
  std::set<Action> unplayed_;
  Action target_;
  double calm_sign_;
  bool spell_steers_ = false;
  Count spell_left_ = 0;
  Leg leg_ = Leg::approach;
  Count rounds_in_leg_ = 0;
  std::size_t rounds_across_ = 0;
};

}  // namespace banditcheck
