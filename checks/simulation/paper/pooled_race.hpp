#pragma once

#include <banditcheck/checks/simulation/paper/game.hpp>
#include <banditcheck/checks/simulation/paper/tallies.hpp>

#include <vector>

namespace banditcheck {

/// Finds the reference's `c-ucb` or `c-ucb-2` move from one pooled index per distinct guess.
class PooledRace {
 public:
  PooledRace(const Game& game, const Tallies& tallies, const Table& guess,
             const GuessGroups& groups);

  [[nodiscard]] Action leader() const { return groups_.lowest_action[leader_]; }

  /// Call after recording any number of rounds.
  void update();
  /// Call after recording one round.
  void update(const Tallies::Change& round) {
    // Summing afresh now and then keeps the error of the corrections bounded.
    if (--corrections_left_ < 0) return update();
    const Estimate<double> now = tallies_.estimate(round.of_context, 1);
    Estimate<double>& before = contexts_[round.context];
    const Estimate<double> change{now.mean - before.mean,
                                  groups_.imbalance.empty() ? now.width - before.width : 0};
    before = now;
    const std::size_t groups = pooled_.size();
    const double* weights = &groups_.weights[round.context * groups];
    const auto corrected_index = [&, factor = factor_, all = pooled_.data()](std::size_t group) {
      const Estimate<double> sum = all[group] = pool(all[group], weights[group], change);
      return upper_index<double>({sum.mean, factor * sum.width});
    };
    // Asking only whether the leader is still ahead lets the processor start on the next round.
    const double to_beat = corrected_index(leader_) - error_;
    bool is_ahead = !game_.widths.moves();
    for (std::size_t step = 1; step < groups; ++step) {
      const std::size_t rival = step <= leader_ ? step - 1 : step;
      is_ahead = corrected_index(rival) < to_beat && is_ahead;
    }
    if (!is_ahead) elect();
  }

  /// True only if the leader stays ahead whatever its next 0 to `further` pulls give.
  [[nodiscard]] bool holds_for(Count further);
  /// Roughly what `holds_for` costs, in rounds.
  [[nodiscard]] Count leap_cost() const { return static_cast<Count>(contexts_.size()); }

  [[nodiscard]] const GuessGroups& groups() const { return groups_; }
  [[nodiscard]] Estimate<double> pooled(std::size_t group) const {
    return {pooled_[group].mean, factor_ * pooled_[group].width};
  }
  /// Holds a group's pooled estimate throughout the leap last given to `holds_for`.
  [[nodiscard]] Estimate<Interval> pooled_reach(std::size_t group) const;
  [[nodiscard]] Position exact_position() const {
    return {game_.policy, game_.horizon, guess_, tallies_.exact_history()};
  }

 private:
  void elect() {
    if (game_.widths.moves()) read_clock();
    std::size_t best = 0;
    double best_index = upper_index(pooled(0));
    for (std::size_t group = 1; group < pooled_.size(); ++group) {
      const double index = upper_index(pooled(group));
      const double lead = index - best_index;
      if (std::abs(lead) > error_ ? lead > 0 : wins_close_match(group, best)) {
        best = group;
        best_index = index;
      }
    }
    leader_ = best;
  }
  void read_clock();
  [[nodiscard]] bool wins_close_match(std::size_t group, std::size_t earlier) const;

  const Game& game_;
  const Tallies& tallies_;
  const Table& guess_;
  const GuessGroups& groups_;
  /// Widths here leave out the shared factor, so that a moving clock changes none of them.
  std::vector<Estimate<double>> contexts_;
  std::vector<Estimate<double>> pooled_;
  std::vector<Estimate<Interval>> reach_;
  double factor_ = 0;
  double error_ = 0;
  Count corrections_left_ = 0;
  std::size_t leader_ = 0;
};

}  // namespace banditcheck
