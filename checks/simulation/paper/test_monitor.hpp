#pragma once

#include <banditcheck/checks/simulation/paper/pooled_race.hpp>

#include <vector>

namespace banditcheck {

/// Gives the reference's result of HAC-UCB's test. After a pass it works out how far the margins
/// can drift, and tests again only when that headroom is used up.
class TestMonitor {
 public:
  TestMonitor(const Game& game, const Tallies& tallies, const PooledRace& race);

  /// Call after recording any number of pulls of one action.
  void update(Action played) {
    refresh(played);
    headroom_ = 0;
  }
  /// Call after recording one round.
  void update(Action played, const Tallies::Change& change) {
    const Estimate<double> action = tallies_.estimate(change.of_action, factor_);
    const Estimate<double> context = tallies_.estimate(change.of_context, factor_);
    headroom_ -=
        drift(actions_[played], action) + drift(contexts_[change.context], context) + error_;
    actions_[played] = action;
    contexts_[change.context] = context;
  }

  [[nodiscard]] bool passes() { return headroom_ > 0 || test_all(); }
  /// True only if the test passes whatever the leader's next 0 to `further` pulls give. Call it
  /// straight after the race's `holds_for(further)`.
  [[nodiscard]] bool holds_for(Count further);

 private:
  /// In either margin, each mean and each width has a coefficient of at most 1 in size.
  static double drift(const Estimate<double>& before, const Estimate<double>& after) {
    return std::abs(after.mean - before.mean) + (before.width - after.width);
  }
  void refresh(Action action) {
    actions_[action] = tallies_.estimate(tallies_.actions()[action], factor_);
  }
  bool test_all();

  const Tallies& tallies_;
  const PooledRace& race_;
  double factor_;
  double slack_;
  double error_;
  double headroom_ = 0;
  std::vector<Estimate<double>> actions_;
  std::vector<Estimate<double>> contexts_;
  std::vector<Estimate<Interval>> pooled_reach_;
};

}  // namespace banditcheck
