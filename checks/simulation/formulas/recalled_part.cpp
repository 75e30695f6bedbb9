#include <banditcheck/checks/simulation/formulas/recalled_part.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

RecallKey recall_key_of(const GraphNode& node) {
  using enum Input;
  const auto reads_only = [&node](Reads inputs) {
    inputs |= {actions, contexts, horizon, infinity};
    return !node.is_constant() && !node.is_random && node.reads.only(inputs);
  };
  if (reads_only({round}) && !node.shape.per_action && node.change == Change::all)
    return RecallKey::round;
  if (node.change != Change::of_action) return RecallKey::none;
  if (reads_only({count})) return RecallKey::count;
  return reads_only({count, total, mean, variance}) ? RecallKey::tallies : RecallKey::none;
}

/// Its operands must belong too, since the part is computed before the rest.
bool belongs_to(RecallKey key, const Graph& graph, NodeId root) {
  return std::ranges::all_of(graph.closure({root}, true), [&](NodeId id) {
    const RecallKey own = recall_key_of(graph[id]);
    return graph[id].is_constant() || own == key ||
           (own == RecallKey::count && key == RecallKey::tallies);
  });
}

Instructions slow_instructions(RecallKey key, const Graph& graph, Instructions all) {
  std::erase_if(all, [&](const Instruction& instruction) {
    const Op op = graph[instruction.node].op;
    return (op != Op::sqrt && !is_costly(op)) || !belongs_to(key, graph, instruction.node);
  });
  return all;
}

}  // namespace

RecalledPart split_off(const Graph& graph, RecallKey key, std::span<Instructions> lists,
                       const FleetingNodes& fleeting) {
  const std::size_t slow = slow_instructions(key, graph, lists.front()).size();
  if (slow == 0) return {};
  if (key == RecallKey::tallies &&
      slow_instructions(RecallKey::count, graph, lists.front()).size() == slow)
    key = RecallKey::count;
  const auto belongs = [&](const Instruction& instruction) {
    return belongs_to(key, graph, instruction.node);
  };
  RecalledPart part;
  part.key = key;
  std::ranges::copy_if(lists.front(), std::back_inserter(part.instructions), belongs);

  constexpr std::size_t most_recalled_rows = 64;
  if (part.instructions.size() > most_recalled_rows) return {};
  const auto is_in_part = [&part](NodeId id) {
    return std::ranges::count(part.instructions, id, &Instruction::node) > 0;
  };
  for (const Instruction& instruction : part.instructions) {
    if (!fleeting.includes(instruction.node, is_in_part))
      part.rows.push_back(instruction.out.first);
  }
  for (Instructions& rest : lists) std::erase_if(rest, belongs);
  return part;
}

}  // namespace banditcheck
