#include <algorithm>
#include <banditcheck/checks/pooling/graphs/elimination_order.hpp>
#include <functional>
#include <utility>

namespace banditcheck {
namespace {

using Neighbours = std::vector<Nodes>;
/// Of the nodes that are left, the one with the least cost goes next.
using EliminationCost = std::function<std::pair<double, double>(const Neighbours&, Node)>;

EliminationOrder eliminate_greedily(const CausalModel& model, Neighbours neighbours,
                                    const Nodes& unwanted, const EliminationCost& cost,
                                    double limit) {
  std::vector<std::pair<double, double>> costs(neighbours.size());
  for (const Node node : unwanted) costs[node] = cost(neighbours, node);
  EliminationOrder order;
  for (Nodes left = unwanted; !left.empty();) {
    const Node node =
        *std::ranges::min_element(left, {}, [&costs](Node other) { return costs[other]; });
    const double table =
        joint_states(model, neighbours[node]) * static_cast<double>(model.states(node));
    order.largest_table = std::max(order.largest_table, table);
    order.work += table;
    if (table > limit) break;
    for (const Node neighbour : neighbours[node]) {
      neighbours[neighbour].insert(neighbours[node].begin(), neighbours[node].end());
      neighbours[neighbour].erase(neighbour);
      neighbours[neighbour].erase(node);
    }
    for (const Node neighbour : neighbours[node]) costs[neighbour] = cost(neighbours, neighbour);
    left.erase(node);
    order.nodes.push_back(node);
  }
  return order;
}

/// The edges that summing out `node` would add.
double fill_in(const Neighbours& neighbours, Node node) {
  double missing = 0;
  for (const Node one : neighbours[node]) {
    for (const Node other : neighbours[node])
      missing += one < other && !neighbours[one].contains(other) ? 1 : 0;
  }
  return missing;
}

/// By node: the length of the longest path into it.
std::vector<double> depths_in(const Dag& dag) {
  std::vector<double> depths(dag.size());
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (Node node = 0; node < dag.size(); ++node) {
      for (const Node parent : dag.parents[node]) {
        has_changed = has_changed || depths[node] <= depths[parent];
        depths[node] = std::max(depths[node], depths[parent] + 1);
      }
    }
  }
  return depths;
}

}  // namespace

double joint_states(const CausalModel& model, const Nodes& nodes) {
  double size = 1;
  for (const Node node : nodes) size *= static_cast<double>(model.states(node));
  return size;
}

EliminationOrder plan_elimination(const CausalModel& model, const Dag& dag, const Nodes& wanted,
                                  double limit) {
  const Nodes relevant = dag.ancestors(wanted);
  Nodes unwanted;
  std::ranges::set_difference(relevant, wanted, std::inserter(unwanted, unwanted.end()));
  const std::vector<double> depths = depths_in(dag);

  const auto size = [&model](const Neighbours& graph, Node node) {
    return joint_states(model, graph[node]);
  };
  const std::vector<EliminationCost> rules{
      [&](const Neighbours& graph, Node node) { return std::pair(size(graph, node), 0.0); },
      [&](const Neighbours& graph, Node node) {
        const double entries = size(graph, node);
        return std::pair(entries > limit ? entries : fill_in(graph, node), entries);
      },
      // Local rules nibble at a grid from all sides. A sweep keeps one short front.
      [&](const Neighbours& graph, Node node) {
        return std::pair(depths[node], size(graph, node));
      }};
  std::vector<EliminationOrder> orders;
  orders.reserve(rules.size());
  for (const EliminationCost& rule : rules)
    orders.push_back(eliminate_greedily(model, moral_graph(dag, relevant), unwanted, rule, limit));
  return std::ranges::min(orders, {}, [limit](const EliminationOrder& order) {
    return std::pair(order.largest_table > limit, order.work);
  });
}

}  // namespace banditcheck
