#pragma once

#include <banditcheck/checks/simulation/formulas/sheet.hpp>

namespace banditcheck {

class KeptSlots;

/// Tells that two values of a sheet are equal, which their intervals can show only if both are
/// points. Each answer is true only if they are.
class Ties {
 public:
  /// All must outlive it.
  Ties(const Sheet& sheet, const SimulatedFacts& facts, KeptSlots* kept, const OutcomeTable& table)
      : sheet_(sheet),
        graph_(sheet.plan.graph),
        facts_(facts),
        kept_(kept),
        table_(table),
        remembered_(graph_.size()),
        arithmetic_(graph_.size()) {}

  /// Call on entering a phase, with its rule.
  void follow(NodeId rule) {
    rule_ = rule;
    kinds_.clear();
  }

  /// Whether no action in the mask has a higher value of the rule than `first`, by being tied with
  /// it. Their values must be known.
  bool are_all_tied(Action first, std::span<const std::uint64_t> mask);
  /// Of a part of the rule: whether it is the same for both actions, whatever their tallies.
  bool are_always_tied(NodeId id, Action one, Action other) {
    return sheet_.plan.own_reads[id].only({Input::guess, Input::frozen}) &&
           not_twins(id, one, other, 1) == 0;
  }
  bool are_equal(const Cell& one, const Cell& other) {
    return is_sole_extreme(one, other) || is_sole_extreme(other, one) ||
           residue(one).is_same(residue(other));
  }
  bool is(const Cell& cell, double number) { return residue(cell).is_same(Residue::of(number)); }
  Residue residue(const Cell& cell) { return residue(cell.node, cell.action, cell.context); }

  /// The round that an update sees.
  const Pull* last_pull = nullptr;

 private:
  struct Remembered {
    Count edition = -1;
    std::size_t place = 0;
    Residue residue;
  };
  /// The arithmetic that leads up to a node, in order. Each step has a place among the values.
  struct Arithmetic {
    struct Step {
      NodeId node;
      Op op;
      std::uint32_t place;
      std::array<std::uint32_t, 2> operands;
    };

    /// The nodes that it starts from, other than constants.
    std::vector<Step> given;
    std::vector<Step> steps;
    std::vector<Residue> values;
  };

  /// Of the actions `start` + i, for each bit i of `rivals`: those that may differ from `first`.
  std::uint64_t not_twins(NodeId id, Action first, Action start, std::uint64_t rivals);
  bool have_equal_state(Action one, Action other);
  void sort_into_kinds();

  Residue residue(NodeId id, Action action, Context context);
  /// Whether `extreme` is a `max_a` or a `min_a`, and no other action can have given it its value.
  [[nodiscard]] bool is_sole_extreme(const Cell& term, const Cell& extreme) const;
  [[nodiscard]] std::uint64_t may_give_extreme(const GraphNode& node, Enclosure range, Action start,
                                               Context context) const;
  [[nodiscard]] Arithmetic arithmetic_of(NodeId root) const;
  Residue of_arithmetic(NodeId id, Action action, Context context);
  Residue by_interval(NodeId id, Action action, Context context);
  Residue of_input(const GraphNode& node, Action action, Context context);

  [[nodiscard]] Residue of_regression(const GraphNode& node, Action action) const;
  Residue of_reduction(const GraphNode& node, Enclosure range, Action action, Context context);
  Residue of_operation(NodeId id, Enclosure range, Action action, Context context);
  Residue of_extreme_action(const GraphNode& node, Enclosure range, Context context);

  const Sheet& sheet_;
  const Graph& graph_;
  const SimulatedFacts& facts_;
  KeptSlots* kept_;
  const OutcomeTable& table_;
  NodeId rule_ = 0;
  /// By action: the same where the rule reads the same guess and frozen values. Empty until needed.
  std::vector<std::uint64_t> kinds_;
  /// The state that the rule reads. Filled with `kinds_`.
  std::vector<NodeId> states_;
  /// By node: the last of its values that was asked for.
  std::vector<Remembered> remembered_;
  /// By node, once it has been asked for.
  std::vector<Arithmetic> arithmetic_;
};

}  // namespace banditcheck
