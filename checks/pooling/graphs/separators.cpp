#include <banditcheck/checks/pooling/graphs/separators.hpp>

#include <algorithm>
#include <deque>
#include <map>

namespace banditcheck {

std::optional<std::vector<Node>> find_open_path(const Dag& dag, const JointRoles& roles) {
  std::vector<std::vector<Node>> children(dag.size());
  for (Node child = 0; child < dag.size(); ++child) {
    for (const Node parent : dag.parents[child]) children[parent].push_back(child);
  }
  const Nodes open_colliders = dag.ancestors(roles.context);
  // A node, and whether the path came into it along an edge's direction.
  using Arrival = std::pair<Node, bool>;
  std::deque<Arrival> queue;
  std::map<Arrival, Arrival> came_from;
  for (const Node node : roles.action) {
    queue.emplace_back(node, false);
    came_from[queue.back()] = queue.back();
  }
  for (; !queue.empty(); queue.pop_front()) {
    const Arrival here = queue.front();
    if (here.first == roles.reward) {
      std::vector<Node> path{roles.reward};
      for (Arrival at = here; at != came_from.at(at); at = came_from.at(at))
        path.push_back(came_from.at(at).first);
      std::ranges::reverse(path);
      return path;
    }
    const auto go_to = [&](const std::vector<Node>& nodes, bool along_edge) {
      for (const Node node : nodes) {
        if (came_from.try_emplace({node, along_edge}, here).second)
          queue.emplace_back(node, along_edge);
      }
    };
    const bool is_given = roles.context.contains(here.first);
    if (!is_given) go_to(children[here.first], true);
    if (here.second ? open_colliders.contains(here.first) : !is_given)
      go_to(dag.parents[here.first], false);
  }
  return {};
}

// Minimal d-separators are the minimal separators of the moral graph of both sides' ancestors.
// Each one leads to others by being pushed past one of its nodes, towards `second`.
Separators minimal_separators(const Dag& dag, const Nodes& first, Node second, std::size_t most,
                              const Nodes& latent, const Deadline& deadline) {
  Nodes both = first;
  both.insert(second);
  const std::vector<Nodes> neighbours = moral_graph(dag, dag.ancestors(both));
  std::deque<Nodes> found;  // It grows while an earlier entry is in use.
  std::set<Nodes> known;
  const auto push_past = [&](Nodes blocked, std::vector<Node> passing) {
    // A latent node cannot be part of a separator, so the push goes on past it.
    while (!passing.empty()) {
      const Node passed = passing.back();
      passing.pop_back();
      if (neighbours[passed].contains(second)) return;
      for (const Node next : neighbours[passed]) {
        if (blocked.insert(next).second && latent.contains(next)) passing.push_back(next);
      }
    }
    Nodes border;
    for (const Node inside : reachable(neighbours, {second}, blocked)) {
      std::ranges::copy_if(neighbours[inside], std::inserter(border, border.end()),
                           [&blocked](Node next) { return blocked.contains(next); });
    }
    if (known.insert(border).second) found.push_back(border);
  };
  push_past(first, {first.begin(), first.end()});
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Nodes& separator = found[next];
    for (const Node node : separator) {
      if (found.size() > most || deadline.passed()) return {{found.begin(), found.end()}, false};
      push_past(separator, {node});
    }
  }
  return {{found.begin(), found.end()}, true};
}

}  // namespace banditcheck
