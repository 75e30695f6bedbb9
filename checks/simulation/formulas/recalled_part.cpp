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

bool RecalledPart::includes(NodeId id) const {
  return std::ranges::count(instructions, id, &Instruction::node) > 0;
}

void RecalledPart::remove_from(Instructions& list) const {
  std::erase_if(list,
                [this](const Instruction& instruction) { return includes(instruction.node); });
}

RecalledPart recalled_part(const Graph& graph, RecallKey key, const Instructions& all,
                           const FleetingNodes& fleeting) {
  constexpr std::size_t most_instructions = 64;
  const std::size_t slow = slow_instructions(key, graph, all).size();
  if (slow == 0) return {};
  if (key == RecallKey::tallies && slow_instructions(RecallKey::count, graph, all).size() == slow)
    key = RecallKey::count;
  RecalledPart part;
  part.key = key;
  for (const Instruction& instruction : all) {
    if (belongs_to(key, graph, instruction.node) && !part.includes(instruction.node))
      part.instructions.push_back(instruction);
    if (part.instructions.size() > most_instructions) return {};
  }
  for (const Instruction& instruction : part.instructions) {
    if (!fleeting.includes(instruction.node,
                           [&part](NodeId reader) { return part.includes(reader); }))
      part.rows.push_back(instruction.out.first);
  }
  return part;
}

}  // namespace banditcheck
