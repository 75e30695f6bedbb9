#include <banditcheck/checks/simulation/action_race.hpp>

namespace banditcheck {

ActionRace::ActionRace(const Game& game, const Tallies& tallies)
    : game_(game), tallies_(tallies), leaves_(tallies.actions().size()), tree_(2 * leaves_) {
  rebuild();
}

void ActionRace::rebuild() {
  factor_ = game_.widths.factor(tallies_.rounds() + 1);
  error_ = Widths::own_error(factor_);
  for (Action action = 0; action < leaves_; ++action) tree_[leaves_ + action] = entry(action);
  for (std::size_t node = leaves_ - 1; node > 0; --node) {
    tree_[node] = match(tree_[2 * node], tree_[2 * node + 1]);
  }
}

bool ActionRace::wins_close_match(Entry a, Entry b) const {
  if (tallies_.alike(tallies_.actions()[a.action], tallies_.actions()[b.action])) {
    return a.action < b.action;
  }
  const auto exact_index = [this](Action action) {
    return upper_index(
        estimate(game_.policy, tallies_.exact_tally(action), game_.horizon, tallies_.rounds() + 1));
  };
  const int sign = (exact_index(a.action) - exact_index(b.action)).sign();
  return sign == 0 ? a.action < b.action : sign > 0;
}

bool ActionRace::holds_for(Count further) const {
  const Interval index =
      upper_index(tallies_.reach(tallies_.actions()[leader()], factor_, further));
  for (std::size_t node = leaves_ + leader(); node > 1; node /= 2) {
    if (!((index - Interval::around(tree_[node ^ 1].index, error_)).low > 0)) return false;
  }
  return true;
}

}  // namespace banditcheck
