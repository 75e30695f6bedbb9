#include <banditcheck/reference/separation.hpp>

#include <algorithm>

namespace banditcheck {

std::vector<Nodes> moral_graph(const Dag& dag, const Nodes& nodes) {
  std::vector<Nodes> neighbours(dag.size());
  for (const Node child : nodes) {
    for (const Node parent : dag.parents[child]) {
      neighbours[child].insert(parent);
      neighbours[parent].insert(child);
      neighbours[parent].insert(dag.parents[child].begin(), dag.parents[child].end());
      neighbours[parent].erase(parent);
    }
  }
  return neighbours;
}

Nodes reachable(const std::vector<Nodes>& neighbours, Nodes from, const Nodes& blocked) {
  std::vector<Node> unvisited(from.begin(), from.end());
  while (!unvisited.empty()) {
    const Node node = unvisited.back();
    unvisited.pop_back();
    for (const Node next : neighbours[node]) {
      if (!blocked.contains(next) && from.insert(next).second) unvisited.push_back(next);
    }
  }
  return from;
}

bool d_separates(const Dag& dag, const Nodes& given, const Nodes& first, const Nodes& second) {
  Nodes all = given;
  all.insert(first.begin(), first.end());
  all.insert(second.begin(), second.end());
  const Nodes reached = reachable(moral_graph(dag, dag.ancestors(all)), first, given);
  return std::ranges::none_of(second, [&reached](Node node) { return reached.contains(node); });
}

bool is_separated(const Dag& dag, const Roles& roles) {
  return d_separates(dag, roles.context, {roles.action}, {roles.reward});
}

bool is_separated_after_intervention(const Dag& dag, const Roles& roles) {
  return is_separated(dag.without_edges_into(roles.action), roles);
}

bool intercepts_directed_paths(const Dag& dag, const Roles& roles) {
  return !dag.without_edges_from(roles.context).ancestors({roles.reward}).contains(roles.action);
}

bool meets_front_door(const Dag& dag, const Roles& roles) {
  const Nodes action{roles.action};
  return intercepts_directed_paths(dag, roles) &&
         d_separates(dag.without_edges_from(action), {}, action, roles.context) &&
         d_separates(dag.without_edges_from(roles.context), action, roles.context, {roles.reward});
}

}  // namespace banditcheck
