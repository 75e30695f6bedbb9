#pragma once

#include <banditcheck/checks/formula/enclosure.hpp>
#include <banditcheck/checks/policies/float_run.hpp>

#include <unordered_map>

namespace banditcheck {

/// How far a plain program's numbers can be from those of one run, before any formula is computed.
struct InputErrors {
  /// By slot and cell. It is 0 where every program holds the very same number.
  std::vector<std::vector<double>> radii;
  /// The largest of those.
  double widest = 0;
  /// Whether every reward so far is a multiple of 2⁻³⁰, and if so the bits of those multiples.
  bool has_fine_rewards = true;
  std::uint64_t reward_bits = 0;

  void note_reward(double reward);
  /// Whether so many rewards in this range add up without rounding.
  [[nodiscard]] bool has_exact_sum(double count, RewardRange range) const;
  /// With those of the run's regressions, and of tallies that are not of rewards in [0, 1].
  [[nodiscard]] double widest_in(const FloatRun& run) const;
};

/// What plain code in doubles may get for each part of one stage's formulas, in whatever order it
/// works, and whatever it draws. A range is a point only if all such code gets that very number.
/// It is a view of one moment, and owns nothing that it reads.
class Leeway {
 public:
  /// With `is_one_step`, inexact state counts as only just rounded.
  Leeway(FloatRun& run, Stage stage, const InputErrors& errors, double tolerance,
         bool is_one_step = false);

  /// Unknown if some program may have no value there.
  Enclosure of(Cell cell);
  /// The results that a comparison or a rounding may have. It is close if they differ.
  Enclosure sides_of(const Cell& decision);
  /// A quick test that every close decision passes.
  [[nodiscard]] bool may_be_close(const Cell& decision) const;

 private:
  [[nodiscard]] double value_of(const Cell& cell) const {
    return values_.at(cell.node, cell.action, cell.context);
  }
  [[nodiscard]] Cell operand(const Cell& cell, std::size_t place) const {
    return {graph_[cell.node].operands.at(place), cell.action, cell.context};
  }
  Enclosure compute(const Cell& cell);
  [[nodiscard]] Enclosure of_input(const Cell& cell) const;
  [[nodiscard]] Enclosure of_tally(const Cell& cell) const;
  [[nodiscard]] Enclosure of_recent(const Cell& cell) const;
  Enclosure of_choice(const Cell& cell);
  Enclosure of_reduction(const Cell& cell);
  Cell origin_of(const Cell& cell);
  [[nodiscard]] std::vector<Cell> rivals_in(const Cell& cell) const;
  [[nodiscard]] bool is_rounded_once(NodeId id) const;
  [[nodiscard]] double reach_of(double width) const;

  const FloatRun& run_;
  const Graph& graph_;
  const Machine<double>& values_;
  const InputErrors& errors_;
  double widest_error_;
  double tolerance_;
  bool is_one_step_;
  std::unordered_map<std::size_t, Enclosure> known_;
};

}  // namespace banditcheck
