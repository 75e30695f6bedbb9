#include <banditcheck/checks/simulation/formulas/layout.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

RowPlace Layout::add(Shape shape) {
  constexpr std::size_t most_values = 40'000'000;
  const RowPlace place{BlockOffset(blocks_), (shape.per_action ? RowPlace::per_action : 0) |
                                                 (shape.per_context ? RowPlace::per_context : 0)};
  blocks_ += (shape.per_action ? blocks_in_row_ : 1) * (shape.per_context ? contexts_ : 1);
  if (blocks_ * lanes_in_block > most_values)
    refuse("at these sizes the policy's formulas are past the limit of 40,000,000 values");
  return place;
}

void Layout::arrange(const Graph& graph, const std::vector<NodeId>& used,
                     const std::vector<Shape>& slots) {
  for (const Shape shape : slots) slots_.push_back(add(shape));
  nodes_.resize(graph.size());
  for (const NodeId id : used) {
    if (!is_slot(graph[id])) nodes_[id] = add(graph[id].shape);
  }
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (is_slot(graph[id])) nodes_[id] = slots_[graph[id].slot];
  }
}

}  // namespace banditcheck
