#include <banditcheck/checks/simulation/paper/test_monitor.hpp>

#include <algorithm>
#include <limits>

namespace banditcheck {

TestMonitor::TestMonitor(const Game& game, const Tallies& tallies, const PooledRace& race)
    : tallies_(tallies),
      race_(race),
      factor_(game.widths.factor(1)),
      slack_(game.widths.slack()),
      error_(game.widths.pooled_error(factor_)),
      actions_(tallies.actions().size()),
      contexts_(tallies.contexts().size()),
      pooled_reach_(race.groups().size()) {
  for (Action action = 0; action < actions_.size(); ++action) refresh(action);
}

bool TestMonitor::test_all() {
  for (Context z = 0; z < contexts_.size(); ++z) {
    contexts_[z] = tallies_.estimate(tallies_.contexts()[z], factor_);
  }
  double least = std::numeric_limits<double>::infinity();
  for (Action action = 0; action < actions_.size(); ++action) {
    const auto [lower, upper] =
        test_margins(actions_[action], race_.pooled(race_.groups().group_of[action]), slack_);
    least = std::min(least, std::min(lower, upper));
  }
  headroom_ = least - error_;
  if (std::abs(least) > error_) return least > 0;
  return race_.exact_position().test_passes();
}

bool TestMonitor::holds_for(Count further) {
  for (std::size_t group = 0; group < pooled_reach_.size(); ++group) {
    pooled_reach_[group] = race_.pooled_reach(group);
  }
  const Interval slack = Interval::outward(slack_, slack_);
  for (Action action = 0; action < actions_.size(); ++action) {
    const Count pulls = action == race_.leader() ? further : 0;
    const auto [lower, upper] =
        test_margins(tallies_.reach(tallies_.actions()[action], {factor_, factor_}, pulls),
                     pooled_reach_[race_.groups().group_of[action]], slack);
    if (!(lower.low > 0 && upper.low > 0)) return false;
  }
  return true;
}

}  // namespace banditcheck
