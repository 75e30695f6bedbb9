#pragma once

#include <banditcheck/checks/simulation/game.hpp>
#include <banditcheck/checks/simulation/tallies.hpp>

#include <cmath>
#include <vector>

namespace banditcheck {

/// Finds the reference's `ucb` move with a tournament tree over the actions' indices.
class ActionRace {
 public:
  ActionRace(const Game& game, const Tallies& tallies);

  [[nodiscard]] Action leader() const { return tree_[1].action; }

  /// Call after recording pulls of the leader.
  void update() {
    if (game_.widths.moves()) return rebuild();
    Entry winner = entry(leader());
    for (std::size_t node = leaves_ + winner.action; node > 1; node /= 2) {
      tree_[node] = winner;
      winner = match(winner, tree_[node ^ 1]);
    }
    tree_[1] = winner;
  }
  void update(Context /*seen*/) { update(); }

  /// True only if the leader stays ahead whatever its next 0 to `further` pulls give.
  [[nodiscard]] bool holds_for(Count further) const;
  /// Roughly what `holds_for` costs, in rounds.
  [[nodiscard]] static Count leap_cost() { return 1; }

 private:
  struct Entry {
    double index;
    Action action;
  };

  [[nodiscard]] Entry entry(Action action) const {
    return {upper_index(tallies_.estimate(tallies_.actions()[action], factor_)), action};
  }
  [[nodiscard]] Entry match(Entry a, Entry b) const {
    if (!(std::abs(a.index - b.index) > error_)) return wins_close_match(a, b) ? a : b;
    return a.index > b.index ? a : b;
  }
  [[nodiscard]] bool wins_close_match(Entry a, Entry b) const;
  void rebuild();

  const Game& game_;
  const Tallies& tallies_;
  std::size_t leaves_;
  double factor_ = 0;
  double error_ = 0;
  /// Node n is the winner of nodes 2n and 2n + 1; action a is leaf `leaves_` + a.
  std::vector<Entry> tree_;
};

}  // namespace banditcheck
