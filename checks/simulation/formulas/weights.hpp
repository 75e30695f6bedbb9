#pragma once

#include <banditcheck/checks/numeric/draw_action.hpp>
#include <banditcheck/checks/simulation/formulas/ties.hpp>

namespace banditcheck {

/// The weights of a run's phase, in doubles.
class Weights {
 public:
  /// Both must outlive it.
  Weights(Sheet& sheet, Ties& ties)
      : sheet_(sheet),
        ties_(ties),
        weights_(sheet.frame.blocks_in_row * lanes_in_block),
        sums_(weights_.size()),
        share_of_one_(1 / static_cast<double>(sheet.frame.actions)) {}

  /// Call on entering a phase.
  void follow(NodeId rule, bool is_exponent) {
    rule_ = rule;
    weighing_ = {sheet_.place_of(rule), is_exponent, 0, weights_.data(), sums_.data()};
  }

  /// Takes them from the sheet, where the rule has changed so since the last call. Returns false if
  /// doubles cannot give them.
  bool weigh(Change change) {
    if (change == Change::none && are_known_) return true;
    const std::size_t own = sheet_.frame.action / lanes_in_block;
    const bool is_local = change == Change::of_action && are_known_;
    return weigh_blocks(is_local ? own : 0, is_local ? own + 1 : sheet_.frame.blocks_in_row) ||
           try_again();
  }

  /// Sets each action's chance, and returns the one in whose share of [0, 1) the point lies.
  Action share_out(double explore, double point, std::vector<double>& chances) const {
    const std::size_t actions = sheet_.frame.actions;
    const Action action = sheet_.plan.kernels.share_out(
        sheet_.frame, weighing_, explore * share_of_one_, 1 - explore, point, chances.data());
    if (action < actions && chances[action] > 0) [[likely]]
      return action;
    return action_at(std::span(chances).first(actions), point);
  }

 private:
  bool weigh_blocks(std::size_t first, std::size_t end) {
    const double total = sheet_.plan.kernels.weigh(sheet_.frame, weighing_, first, end);
    const double reach = weighing_.is_exponent ? 1e20 : 1e280;
    are_known_ = total * reach >= 1 && total <= reach;
    return are_known_;
  }
  bool try_again();

  Sheet& sheet_;
  Ties& ties_;
  std::vector<double> weights_;
  std::vector<double> sums_;
  double share_of_one_;
  NodeId rule_ = 0;
  /// Its shift changes seldom, so most weights stay as they are.
  Weighing weighing_ = {};
  bool are_known_ = false;
};

}  // namespace banditcheck
