#include <banditcheck/checks/pooling/graphs/separators.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace banditcheck {
namespace {

/// The moral graph of some nodes' ancestors. A child and its parents are all neighbours there, so
/// it is kept as those families: their edges could be the square of the DAG's.
class Families {
 public:
  Families(const Dag& dag, const Nodes& nodes) : members_(dag.parents), families_of_(dag.size()) {
    for (const Node child : dag.ancestors(nodes)) {
      members_[child].push_back(child);
      for (const Node member : members_[child]) families_of_[member].push_back(child);
    }
  }

  /// Shows `visit` each neighbour of `from` once, and goes on from those for which it says so.
  template <class Visit>
  void spread(std::vector<Node> from, const Visit& visit) const {
    std::vector<bool> is_entered(members_.size());
    std::vector<bool> is_met(members_.size());
    for (const Node node : from) is_met[node] = true;
    while (!from.empty()) {
      const Node here = from.back();
      from.pop_back();
      for (const Node family : families_of_[here]) {
        if (is_entered[family]) continue;
        is_entered[family] = true;
        for (const Node member : members_[family]) {
          if (!is_met[member] && visit(member)) from.push_back(member);
          is_met[member] = true;
        }
      }
    }
  }

  /// The separator that is left when `behind` is pushed towards `goal`, past the nodes `passed`.
  /// There is none if the push gets to the goal.
  [[nodiscard]] std::optional<std::vector<Node>> push(const std::vector<Node>& behind,
                                                      const std::vector<Node>& passed, Node goal,
                                                      const Nodes& latent) const {
    std::vector<bool> is_blocked(members_.size());
    for (const Node node : behind) is_blocked[node] = true;
    // A latent node cannot be part of a separator, so the push goes on past it.
    spread(passed, [&](Node next) {
      is_blocked[next] = true;
      return latent.contains(next);
    });
    if (is_blocked[goal]) return {};
    std::vector<Node> border;
    spread({goal}, [&](Node next) {
      if (is_blocked[next]) border.push_back(next);
      return !is_blocked[next];
    });
    std::ranges::sort(border);
    return border;
  }

 private:
  /// By child.
  std::vector<std::vector<Node>> members_;
  std::vector<std::vector<Node>> families_of_;
};

}  // namespace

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
  const Families families(dag, both);
  Separators found{{}, false};
  std::set<std::vector<Node>> known;
  std::deque<std::vector<Node>> unpushed;
  const auto push = [&](const std::vector<Node>& behind, const std::vector<Node>& passed) {
    const auto border = families.push(behind, passed, second, latent);
    if (!border || !known.insert(*border).second) return;
    found.sets.emplace_back(border->begin(), border->end());
    unpushed.push_back(*border);
  };
  push({first.begin(), first.end()}, {first.begin(), first.end()});
  for (; !unpushed.empty(); unpushed.pop_front()) {
    for (const Node node : unpushed.front()) {
      if (found.sets.size() > most || deadline.passed()) return found;
      push(unpushed.front(), {node});
    }
  }
  found.is_complete = true;
  return found;
}

}  // namespace banditcheck
