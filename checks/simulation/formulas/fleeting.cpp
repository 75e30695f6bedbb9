#include <banditcheck/checks/simulation/formulas/fleeting.hpp>

#include <algorithm>

namespace banditcheck {

FleetingNodes::FleetingNodes(const Graph& graph, const std::vector<NodeId>& roots)
    : graph_(graph), readers_(graph.size()), is_root_(graph.size()) {
  for (const NodeId id : roots) is_root_[id] = true;
  for (const NodeId id : graph.closure(roots, true)) {
    for (std::size_t i = 0; i < graph[id].arity; ++i)
      readers_[graph[id].operands.at(i)].push_back(id);
  }
}

// The residue of any other reader depends on the intervals of its operands.
bool FleetingNodes::includes(NodeId id, const std::function<bool(NodeId)>& is_in_group) const {
  const auto lets_go = [&](NodeId reader) {
    const Op op = graph_[reader].op;
    return is_in_group(reader) && (is_arithmetic(op) || op == Op::sqrt || is_costly(op));
  };
  const Op op = graph_[id].op;
  return !is_root_[id] && (op == Op::input || is_arithmetic(op)) &&
         std::ranges::all_of(readers_[id], lets_go);
}

}  // namespace banditcheck
