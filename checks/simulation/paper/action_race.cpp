#include <banditcheck/checks/simulation/paper/action_race.hpp>

#include <cmath>

namespace banditcheck {

ActionRace::ActionRace(const Game& game, const Tallies& tallies)
    : game_(game),
      tallies_(tallies),
      scale_(game.policy.scale.to_double()),
      leaves_(std::bit_ceil(tallies.actions().size())),
      tree_(2 * leaves_) {
  rebuild();
}

void ActionRace::rebuild() {
  factor_ = game_.widths.factor(tallies_.rounds() + 1);
  margin_ = 20 + 2 * leaves_;  // See docs/exactness.md.
  if (!(factor_ < 1e300)) {    // Doubles are of no use, so every match counts as close.
    factor_ = 0;
    margin_ = std::uint64_t{1} << 52;
  }
  base_ = std::ldexp(4, std::ilogb(1 + factor_));
  for (Action action = 0; action < tallies_.actions().size(); ++action)
    tree_[leaves_ + action] = entry(action, tallies_.actions()[action]);
  for (std::size_t node = leaves_ - 1; node > 0; --node)
    tree_[node] = match(tree_[2 * node], tree_[2 * node + 1]);
  leader_ = action_of(tree_[1]);
  find_best_rival();
}

void ActionRace::replay_matches(std::size_t leaf) {
  for (std::size_t node = leaf; node > 1; node /= 2)
    tree_[node / 2] = match(tree_[node], tree_[node ^ 1]);
  leader_ = action_of(tree_[1]);
}

ActionRace::Entry ActionRace::match(Entry a, Entry b) const {
  if (a.signature == b.signature || !are_close(a, b, margin_)) return a.key > b.key ? a : b;
  // A moving clock keeps drawing the indices together, and long doubles settle most of those
  // matches.
  if (game_.widths.moves() && game_.table.units_are_exact() && std::isnormal(scale_)) {
    const long double squared_factor =
        static_cast<long double>(scale_) *
        std::log(static_cast<long double>(
            clock_reading(game_.policy.clock, game_.horizon, tallies_.rounds() + 1)));
    const auto long_index = [&](Entry entry) {
      const Tallies::Cell& cell = tallies_.actions()[action_of(entry)];
      const auto count = static_cast<long double>(std::max<Count>(1, cell.count));
      return Estimate<long double>{static_cast<long double>(cell.units()) /
                                       static_cast<long double>(game_.table.units_per_one()) /
                                       count,
                                   std::sqrt(squared_factor / count)};
    };
    const Estimate<long double> first = long_index(a);
    const Estimate<long double> second = long_index(b);
    const long double lead = upper_index(first) - upper_index(second);
    // The scale is a rounded double, so each width errs by under u of its size. All else errs by
    // far less.
    if (std::abs(lead) > unit_roundoff * (first.width + second.width + 1.0L / 64))
      return lead > 0 ? a : b;
  }
  const auto exact_index = [this](Entry entry) {
    return upper_index(estimate(game_.policy, tallies_.exact_tally(action_of(entry)), game_.horizon,
                                tallies_.rounds() + 1));
  };
  const bool are_alike =
      tallies_.alike(tallies_.actions()[action_of(a)], tallies_.actions()[action_of(b)]);
  const int sign = are_alike ? 0 : (exact_index(a) - exact_index(b)).sign();
  if (sign == 0) return action_of(a) < action_of(b) ? a : b;
  return sign > 0 ? a : b;
}

bool ActionRace::holds_for(Count further) const {
  const Interval factors{factor_, game_.widths.moves()
                                      ? game_.widths.factor(tallies_.rounds() + 1 + further)
                                      : factor_};
  const Interval index = upper_index(tallies_.reach(tallies_.actions()[leader_], factors, further));
  const auto stays_ahead_of = [&](Action rival) {
    const double highest = upper_index(tallies_.estimate(tallies_.actions()[rival], factors.high));
    return (index - Interval::around(highest, Widths::own_error(factors.high))).low > 0;
  };
  // A moving clock can reorder the rivals, so then the tree's winners do not speak for the rest.
  for (Action rival = 0; game_.widths.moves() && rival < tallies_.actions().size(); ++rival) {
    if (rival != leader_ && !stays_ahead_of(rival)) return false;
  }
  for (std::size_t node = leaves_ + leader_; node > 1; node /= 2) {
    const Entry rival = tree_[node ^ 1];
    if (rival.key != 0 && !stays_ahead_of(action_of(rival))) return false;
  }
  return true;
}

}  // namespace banditcheck
