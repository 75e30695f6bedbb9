#include <banditcheck/reference/dag.hpp>

namespace banditcheck {

Nodes Dag::ancestors(Nodes nodes) const {
  std::vector<Node> unvisited(nodes.begin(), nodes.end());
  while (!unvisited.empty()) {
    const Node node = unvisited.back();
    unvisited.pop_back();
    for (const Node parent : parents[node]) {
      if (nodes.insert(parent).second) unvisited.push_back(parent);
    }
  }
  return nodes;
}

bool Dag::is_on_cycle(Node node) const {
  return ancestors({parents[node].begin(), parents[node].end()}).contains(node);
}

bool Dag::is_acyclic() const {
  for (Node node = 0; node < size(); ++node) {
    if (is_on_cycle(node)) return false;
  }
  return true;
}

Dag Dag::without_edges_into(Node node) const {
  Dag cut = *this;
  cut.parents[node].clear();
  return cut;
}

Dag Dag::without_edges_from(const Nodes& nodes) const {
  Dag cut = *this;
  for (auto& list : cut.parents)
    std::erase_if(list, [&nodes](Node parent) { return nodes.contains(parent); });
  return cut;
}

}  // namespace banditcheck
