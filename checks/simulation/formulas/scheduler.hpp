#pragma once

#include <banditcheck/checks/simulation/formulas/fleeting.hpp>
#include <banditcheck/checks/simulation/formulas/layout.hpp>

namespace banditcheck {

using Instructions = std::vector<Instruction>;

/// The condition of an update such as `c ? x : slot`, which often leaves the slot as it is.
struct UpdateGuard {
  NodeId condition;
  bool stays_if;
};

struct PlannedAssignment {
  std::size_t slot;
  NodeId value;
  /// Whether only the played action takes the value, and the others keep theirs.
  bool is_local = false;
  /// Whether it may be rounded to a double.
  bool is_rounded = false;
  /// Whole numbers are points until they are huge, so they get no residues.
  bool is_whole = false;
  /// It is the same for all the actions that take the value, and for all contexts.
  std::optional<UpdateGuard> guard = {};
  /// What only this value needs, unless its guard spares that.
  Instructions compute = {};
  Instruction keep = {};
};

/// What a round may change of the state.
inline constexpr std::array changes_of_state{Change::none, Change::of_action, Change::all};

/// Lists the instructions that bring formulas up to date, leaving out whatever cannot have changed.
class Scheduler {
 public:
  /// The first three must outlive it. The last is by node.
  Scheduler(const Graph& graph, const Layout& layout, const KernelSet& kernels,
            std::vector<bool> is_never_negative)
      : graph_(graph),
        layout_(layout),
        kernels_(kernels),
        is_never_negative_(std::move(is_never_negative)) {}

  /// By node: which values a round changes, if it changes the state in this way.
  [[nodiscard]] std::vector<Change> changes(Change of_state) const;

  /// Of all but draws, from nothing.
  [[nodiscard]] Instructions whole(const std::vector<NodeId>& roots) const;
  [[nodiscard]] Instructions after_round(const std::vector<NodeId>& roots, Change of_state) const;
  [[nodiscard]] Instructions draws(NodeId root) const;
  /// Of the new state, once the tallies have a round. `whole` must have computed `lasting_parts`.
  /// What a guard may spare goes to the update's own list.
  [[nodiscard]] Instructions update(std::vector<PlannedAssignment>& updates) const;
  [[nodiscard]] std::vector<NodeId> lasting_parts(const std::vector<NodeId>& updates) const;

  /// Where a sum for all actions is the only reader of a product, one instruction does both.
  void fuse_products(Instructions& instructions, const FleetingNodes& fleeting) const;

  [[nodiscard]] Instruction check(const PlannedAssignment& assignment) const;
  [[nodiscard]] Instruction keep(const PlannedAssignment& assignment) const;

 private:
  [[nodiscard]] Operation operation_of(const GraphNode& node) const;
  /// Adds nothing for a node that is never computed, such as a constant.
  void add(NodeId id, Change change, Instructions& instructions) const;
  [[nodiscard]] Instruction spread_over(Instruction instruction, KernelPair pair, Shape shape,
                                        Change change) const;

  const Graph& graph_;
  const Layout& layout_;
  const KernelSet& kernels_;
  std::vector<bool> is_never_negative_;
};

}  // namespace banditcheck
