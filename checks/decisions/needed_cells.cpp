#include <banditcheck/checks/decisions/needed_cells.hpp>

#include <ranges>

namespace banditcheck {

NeededCells::NeededCells(FloatRun& run, Stage stage)
    : run_(run), starts_(run.policy().graph.size()) {
  const Graph& graph = run.policy().graph;
  const std::vector<NodeId> roots = run.policy().roots_of(run.memory().phase, stage);
  const std::vector<NodeId> nodes = graph.closure(roots);
  std::size_t cells = 0;
  for (const NodeId id : nodes) {
    starts_[id] = cells;
    cells = place_of({id, run.setup().actions - 1, run.setup().contexts - 1}) + 1;
  }
  is_needed_.resize(cells);
  const Machine<double>& values = run.machine(stage);
  for (const NodeId id : std::views::reverse(nodes)) {
    const bool is_root = std::ranges::count(roots, id) > 0;
    for_each_cell(run, id, [&](const Cell& cell) {
      if (is_root) is_needed_[place_of(cell)] = true;
      if (contains(cell)) add_operands(values, cell);
      return true;
    });
  }
}

std::size_t NeededCells::place_of(const Cell& cell) const {
  const Shape shape = run_.policy().graph[cell.node].shape;
  const std::size_t columns = shape.per_context ? run_.setup().contexts : 1;
  return starts_[cell.node] + (shape.per_action ? cell.action * columns : 0) +
         (shape.per_context ? cell.context : 0);
}

void NeededCells::add_operands(const Machine<double>& values, const Cell& cell) {
  const Graph& graph = run_.policy().graph;
  const GraphNode& node = graph[cell.node];
  const auto [id, action, context] = cell;
  if (is_reduction(node.op)) {
    const bool over_actions = node.op == Op::over_actions;
    for (std::size_t i = 0; i < (over_actions ? run_.setup().actions : run_.setup().contexts); ++i)
      is_needed_[place_of(
          {node.operands[0], over_actions ? i : action, over_actions ? context : i})] = true;
    return;
  }
  const auto is_zero = [&](std::size_t i) {
    return values.at(node.operands.at(i), cell.action, cell.context) == 0;
  };
  for (std::size_t i = 0; i < node.arity; ++i) {
    const bool is_not_taken =
        node.op == Op::choose && i == (is_zero(0) ? 1 : 2) && !graph[node.operands[0]].is_random;
    const bool is_cancelled = node.op == Op::multiply && graph[node.operands.at(1 - i)].is_whole &&
                              is_zero(1 - i) &&
                              !(i == 0 && graph[node.operands[0]].is_whole && is_zero(0));
    if (!is_not_taken && !is_cancelled)
      is_needed_[place_of({node.operands.at(i), action, context})] = true;
  }
}

}  // namespace banditcheck
