#pragma once

#include <banditcheck/checks/simulation/paper/game.hpp>
#include <banditcheck/checks/simulation/paper/tallies.hpp>

#include <bit>
#include <cstdint>
#include <vector>

namespace banditcheck {

/// Finds the reference's `ucb` move with a tournament tree over the actions' indices.
class ActionRace {
 public:
  ActionRace(const Game& game, const Tallies& tallies);

  [[nodiscard]] Action leader() const { return leader_; }

  /// Call after recording pulls of the leader.
  void update() {
    update({.context = 0, .of_action = tallies_.actions()[leader_], .of_context = {}});
  }
  void update(const Tallies::Change& change) {
    if (game_.widths.moves()) return rebuild();
    Entry winner = entry(leader_, change.of_action);
    const std::uint64_t margin = margin_;
    // While the leader stays well ahead, nothing reads the nodes above it.
    if (winner.key > best_rival_ + margin) return;

    // Its matches go either way at random, so they are played without branches, and played
    // again with care if one was too close to call.
    Entry* const tree = tree_.data();
    const std::size_t leaf = leaves_ + leader_;
    leader_ = action_of({std::max(winner.key, best_rival_)});
    std::uint64_t doubt = 0;
    for (std::size_t node = leaf; node > 1; node /= 2) {
      const Entry rival = tree[node ^ 1];
      tree[node] = winner;
      const std::uint64_t difference = winner.signature ^ rival.signature;
      doubt |= difference & all_bits_if(are_close(winner, rival, margin));
      winner.signature ^= difference & all_bits_if(rival.key > winner.key);
      winner.key = std::max(winner.key, rival.key);
    }
    if (doubt != 0) replay_matches(leaf);
    find_best_rival();
  }

  /// True only if the leader stays ahead whatever its next 0 to `further` pulls give.
  [[nodiscard]] bool holds_for(Count further) const;
  /// Roughly what `holds_for` costs, in rounds.
  [[nodiscard]] static Count leap_cost() { return 1; }

 private:
  struct Entry {
    /// The bits of `base_` + the index, with the lowest replaced so that of equal indices the
    /// lowest action has the highest key. 0 for a leaf that is no action.
    std::uint64_t key = 0;
    std::uint64_t signature = 0;
  };

  /// A larger tree no longer fits in the processor's nearer caches.
  static constexpr std::size_t cached_leaves = 4096;

  void find_best_rival() {
    std::uint64_t best = 0;
    for (std::size_t node = leaves_ + leader_; node > 1; node /= 2)
      best = std::max(best, tree_[node ^ 1].key);
    best_rival_ = best;
    if (leaves_ > cached_leaves) prefetch(action_of({best}));
  }
  /// The best rival is likely to be played soon.
  [[gnu::always_inline]] void prefetch(Action action) const {
    game_.table.prefetch(action);
    __builtin_prefetch(&tallies_.actions()[action]);
    for (std::size_t node = leaves_ + action; node > cached_leaves; node /= 2)
      __builtin_prefetch(&tree_[node ^ 1]);
    // Ties are played in order of action, so the actions just after it tend to come next.
    game_.table.prefetch(std::min(action + 8, tallies_.actions().size() - 1));
  }
  static std::uint64_t all_bits_if(bool condition) {
    return -static_cast<std::uint64_t>(condition);
  }
  static bool are_close(Entry a, Entry b, std::uint64_t margin) {
    return a.key - b.key + margin <= 2 * margin;
  }
  [[nodiscard]] Action action_of(Entry entry) const { return ~entry.key & (leaves_ - 1); }
  [[nodiscard]] Entry entry(Action action, const Tallies::Cell& cell) const {
    const auto [mean, width] = tallies_.estimate(cell, factor_);
    const auto raised = upper_index<double>({mean, base_ + width});
    return {(std::bit_cast<std::uint64_t>(raised) | (leaves_ - 1)) - action,
            tallies_.signature(action, cell)};
  }
  [[nodiscard]] Entry match(Entry a, Entry b) const;
  void replay_matches(std::size_t leaf);
  void rebuild();

  const Game& game_;
  const Tallies& tallies_;
  double scale_;
  /// A power of two.
  std::size_t leaves_;
  double factor_ = 0;
  /// A power of two above twice any index, so that all keys have one exponent.
  double base_ = 0;
  /// Keys further apart than this are in the order of the exact indices.
  std::uint64_t margin_ = 0;
  Action leader_ = 0;
  /// The highest key among the winners that the leader has met.
  std::uint64_t best_rival_ = 0;
  /// Node n > 1 is the winner of nodes 2n and 2n + 1; action a is leaf `leaves_` + a.
  std::vector<Entry> tree_;
};

}  // namespace banditcheck
