#include <banditcheck/checks/simulation/formulas/scheduler.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace banditcheck {

namespace {

/// The roots and all that they use, by how long a path still lies ahead. So short paths are
/// computed while the processor waits for the slow operations of a long one.
std::vector<NodeId> latest_possible_order(const Graph& graph, const std::vector<NodeId>& roots) {
  std::vector<NodeId> nodes = graph.closure(roots, true);
  std::vector<int> ahead(graph.size());
  for (const NodeId id : nodes | std::views::reverse) {
    const GraphNode& node = graph[id];
    ahead[id] += node.op == Op::sqrt || node.op == Op::divide || is_costly(node.op) ? 4 : 1;
    for (std::size_t i = 0; i < node.arity; ++i)
      ahead[node.operands.at(i)] = std::max(ahead[node.operands.at(i)], ahead[id]);
  }
  std::ranges::sort(nodes, {}, [&ahead](NodeId id) { return std::pair(-ahead[id], id); });
  return nodes;
}

}  // namespace

std::vector<Change> Scheduler::changes(Change of_state) const {
  std::vector<Change> all(graph_.size());
  for (NodeId id = 0; id < graph_.size(); ++id) {
    const GraphNode& node = graph_[id];
    if (node.arity == 0) {
      const bool follows_state =
          node.reads.any_of({Input::state}) && (node.shape.per_action || of_state == Change::none);
      all[id] = follows_state ? of_state : node.change;
      continue;
    }
    int bits = 0;
    for (const NodeId operand : node.operands) bits |= static_cast<int>(all[operand]);
    all[id] = static_cast<Change>(bits);
    if (is_reduction(node.op) &&
        all[id] == (node.op == Op::over_actions ? Change::of_action : Change::of_context))
      all[id] = Change::all;
  }
  return all;
}

Instruction Scheduler::spread_over(Instruction instruction, KernelPair pair, Shape shape,
                                   Change change) const {
  const bool for_all_actions = shape.per_action && change != Change::of_action;
  instruction.kernel = for_all_actions && pair.all != nullptr ? pair.all : pair.one;
  if (for_all_actions && pair.all == nullptr) instruction.repeats |= RowPlace::per_action;
  if (shape.per_context && change != Change::of_context)
    instruction.repeats |= RowPlace::per_context;
  if (instruction.repeats != 0)
    instruction.repeated = std::exchange(instruction.kernel, kernels_.repeat);
  return instruction;
}

Operation Scheduler::operation_of(const GraphNode& node) const {
  const NodeId a = node.operands[0];
  const NodeId b = node.operands[1];
  Operation operation{.op = node.op,
                      .fold = node.fold,
                      .are_never_negative = is_never_negative_[a] && is_never_negative_[b]};
  if (!graph_[a].shape.per_action) operation.shared = Operation::Shared::first;
  if (!graph_[b].shape.per_action) operation.shared = Operation::Shared::second;
  return operation;
}

void Scheduler::add(NodeId id, Change change, Instructions& instructions) const {
  const GraphNode& node = graph_[id];
  if (node.is_constant()) return;
  const bool is_input = node.op == Op::input;
  const KernelPair pair =
      is_input ? kernels_.load(node.input) : kernels_.operation(operation_of(node));
  if (pair.one == nullptr) return;
  Instruction instruction{.out = layout_.of_node(id), .node = id};
  for (std::size_t i = 0; i < instruction.in.size(); ++i)
    instruction.in.at(i) = node.arity == 0 ? instruction.out : layout_.of_node(node.operands.at(i));
  instructions.push_back(spread_over(instruction, pair, node.shape, change));
}

Instructions Scheduler::whole(const std::vector<NodeId>& roots) const {
  Instructions instructions;
  for (const NodeId id : graph_.closure(roots, true)) {
    if (!graph_[id].is_random) add(id, Change::all, instructions);
  }
  return instructions;
}

Instructions Scheduler::after_round(const std::vector<NodeId>& roots, Change of_state) const {
  const std::vector<Change> changed = changes(of_state);
  Instructions instructions;
  for (const NodeId id : latest_possible_order(graph_, roots)) {
    if (!graph_[id].is_random && changed[id] != Change::none) add(id, changed[id], instructions);
  }
  return instructions;
}

Instructions Scheduler::draws(NodeId root) const {
  Instructions instructions;
  for (const NodeId id : graph_.closure({root}, true)) {
    if (graph_[id].is_random) add(id, Change::all, instructions);
  }
  return instructions;
}

std::vector<NodeId> Scheduler::lasting_parts(const std::vector<NodeId>& updates) const {
  std::vector<NodeId> parts = graph_.closure(updates, true);
  std::erase_if(parts, [this](NodeId id) { return graph_[id].change == Change::all; });
  return parts;
}

Instructions Scheduler::update(std::vector<PlannedAssignment>& updates) const {
  std::vector<NodeId> roots;
  std::vector<NodeId> always_needed;
  std::vector<NodeId> needed_for_all;
  for (const PlannedAssignment& update : updates) {
    roots.push_back(update.value);
    always_needed.push_back(update.guard ? update.guard->condition : update.value);
    if (!update.is_local) needed_for_all.push_back(update.value);
  }
  const std::vector<NodeId> parts = graph_.closure(roots, true);
  for (const NodeId id : parts) {
    if (graph_[id].op == Op::over_actions) needed_for_all.push_back(id);
  }
  needed_for_all = graph_.closure(needed_for_all, true);

  const auto is_for_played = [&](NodeId id) {
    return !std::ranges::binary_search(needed_for_all, id);
  };
  // A row that is brought up to date a piece at a time can miss no round.
  std::ranges::copy_if(parts, std::back_inserter(always_needed), [&](NodeId id) {
    return graph_[id].change == Change::of_context ||
           (graph_[id].change == Change::of_action && !is_for_played(id));
  });
  always_needed = graph_.closure(always_needed, true);

  const auto add_part = [&](NodeId id, Instructions& instructions) {
    const Change change = graph_[id].change;
    if (change != Change::none)
      add(id, change == Change::all && is_for_played(id) ? Change::of_action : change,
          instructions);
  };
  for (PlannedAssignment& update : updates) {
    for (const NodeId id : graph_.closure({update.value}, true)) {
      if (!std::ranges::binary_search(always_needed, id)) add_part(id, update.compute);
    }
  }
  Instructions instructions;
  for (const NodeId id : always_needed) add_part(id, instructions);
  return instructions;
}

void Scheduler::fuse_products(Instructions& instructions, const FleetingNodes& fleeting) const {
  std::array<std::vector<Change>, changes_of_state.size()> changed;
  std::ranges::transform(changes_of_state, changed.begin(),
                         [this](Change change) { return changes(change); });
  const auto is_for_row = [this](const Instruction& instruction) {
    const GraphNode& node = graph_[instruction.node];
    return is_arithmetic(node.op) &&
           instruction.kernel == kernels_.operation(operation_of(node)).all;
  };
  for (Instruction& sum : instructions) {
    const Op op = graph_[sum.node].op;
    if ((op != Op::add && op != Op::subtract) || !is_for_row(sum)) continue;
    // The sum must never be computed without it.
    const auto is_term = [&](const Instruction& other) {
      return other.kernel != nullptr && graph_[other.node].op == Op::multiply &&
             is_for_row(other) && operation_of(graph_[other.node]).are_never_negative &&
             std::ranges::all_of(changed,
                                 [&](const auto& of) { return of[other.node] == of[sum.node]; }) &&
             fleeting.includes(other.node, [&sum](NodeId reader) { return reader == sum.node; });
    };
    auto [rest, term, unused] = graph_[sum.node].operands;
    const auto product = std::ranges::find_if(instructions, [&](const Instruction& other) {
      return (other.node == term || (other.node == rest && op == Op::add)) && is_term(other);
    });
    if (product == instructions.end() || rest == term) continue;
    if (product->node == rest) std::swap(rest, term);
    if (!graph_[rest].shape.per_action) continue;
    auto [a, b, c] = product->in;
    if ((a.shape & RowPlace::per_action) == 0) std::swap(a, b);
    sum.kernel = kernels_.with_product(op, (b.shape & RowPlace::per_action) == 0);
    sum.in = {a, b, layout_.of_node(rest)};
    product->kernel = nullptr;
  }
  std::erase_if(instructions,
                [](const Instruction& instruction) { return instruction.kernel == nullptr; });
}

Instruction Scheduler::check(const PlannedAssignment& assignment) const {
  const RowPlace value = layout_.of_node(assignment.value);
  return spread_over({.out = value, .in = {value}}, kernels_.check, graph_[assignment.value].shape,
                     assignment.is_local ? Change::of_action : Change::all);
}

Instruction Scheduler::keep(const PlannedAssignment& assignment) const {
  const RowPlace slot = layout_.of_slot(assignment.slot);
  return spread_over(
      {.out = slot, .in = {layout_.of_node(assignment.value)}},
      assignment.is_rounded ? kernels_.keep_rounded : kernels_.keep,
      {(slot.shape & RowPlace::per_action) != 0, (slot.shape & RowPlace::per_context) != 0},
      assignment.is_local ? Change::of_action : Change::all);
}

}  // namespace banditcheck
