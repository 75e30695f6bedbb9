#include <banditcheck/checks/pooling/graphs/enumeration.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace banditcheck {
namespace {

/// Tries no edge, and an edge each way, between this pair of nodes and each later pair.
void extend(Dag& dag, Node low, Node high, const std::function<void(const Dag&)>& visit) {
  if (low == high) return high + 1 >= dag.size() ? visit(dag) : extend(dag, 0, high + 1, visit);
  extend(dag, low + 1, high, visit);
  for (const auto& [parent, child] : {std::pair(low, high), std::pair(high, low)}) {
    dag.parents[child].push_back(parent);
    if (!dag.is_on_cycle(child)) extend(dag, low + 1, high, visit);
    dag.parents[child].pop_back();
  }
}

Roles roles_numbered(std::size_t subset) {
  Roles roles{0, {}, 1};
  for (Node node = 2; subset > 0; ++node, subset /= 2) {
    if (subset % 2 == 1) roles.context.insert(node);
  }
  return roles;
}

std::string name_of(Node node, const Roles& roles) {
  if (node == roles.action) return "A";
  if (node == roles.reward) return "Y";
  return fmt::format("{}{}", roles.context.contains(node) ? "Z" : "U", node);
}

}  // namespace

void for_each_dag(std::size_t size, const std::function<void(const Dag&)>& visit) {
  Dag dag{std::vector<std::vector<Node>>(size)};
  extend(dag, 0, 0, visit);
}

void for_each_causal_graph(std::size_t most,
                           const std::function<void(const Dag&, const Roles&)>& visit) {
  for (std::size_t size = 2; size <= most; ++size) {
    for_each_dag(size, [&](const Dag& dag) {
      for (std::size_t subset = 0; subset < std::size_t{1} << (size - 2); ++subset)
        visit(dag, roles_numbered(subset));
    });
  }
}

CausalGraph random_causal_graph(std::size_t size, Random& random) {
  std::vector<Node> order;
  for (Node node = 0; node < size; ++node) {
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(random.below(node + 1)), node);
  }
  Dag dag{std::vector<std::vector<Node>>(size)};
  for (std::size_t child = 0; child < size; ++child) {
    for (std::size_t parent = 0; parent < child; ++parent) {
      if (random.below(5) < 2) dag.parents[order[child]].push_back(order[parent]);
    }
  }
  return {dag, roles_numbered(random.below(std::size_t{1} << (size - 2)))};
}

CausalModel random_model(const Dag& dag, Random& random) {
  std::vector<std::size_t> states(dag.size());
  for (std::size_t& count : states) count = random.below(5) == 0 ? 3 : 2;
  const std::size_t least_weight = random.below(4) == 0 ? 0 : 1;
  CausalModel model{dag, {}};
  for (Node node = 0; node < dag.size(); ++node) {
    std::size_t rows = 1;
    for (const Node parent : dag.parents[node]) rows *= states[parent];
    for (Row& row : model.tables.emplace_back(rows)) {
      std::vector<std::size_t> weights(states[node]);
      for (std::size_t& weight : weights) weight = least_weight + random.below(9);
      ++weights[random.below(weights.size())];
      const std::size_t total = std::reduce(weights.begin(), weights.end());
      for (const std::size_t weight : weights) row.emplace_back(weight, total);
    }
  }
  return model;
}

std::string describe(const Dag& dag, const Roles& roles) {
  Strings parts;
  Nodes joined;
  for (Node child = 0; child < dag.size(); ++child) {
    for (const Node parent : dag.parents[child]) {
      parts.push_back(name_of(parent, roles) + "→" + name_of(child, roles));
      joined.insert({parent, child});
    }
  }
  for (Node node = 0; node < dag.size(); ++node) {
    if (!joined.contains(node)) parts.push_back(name_of(node, roles) + " apart");
  }
  return join(parts, ", ") + (roles.context.empty() ? ", no Z" : "");
}

std::string describe(const CausalModel& model, const Roles& roles) {
  Strings tables;
  for (Node node = 0; node < model.dag.size(); ++node) {
    Strings parents;
    for (const Node parent : model.dag.parents[node]) parents.push_back(name_of(parent, roles));
    std::string text = fmt::format("P({}{}{}) =", name_of(node, roles),
                                   parents.empty() ? "" : " | ", join(parents, ", "));
    for (const Row& row : model.tables[node]) {
      Strings chances;
      for (const Rational& chance : row) chances.push_back(chance.to_string());
      text += fmt::format(" ({})", join(chances, " "));
    }
    tables.push_back(text);
  }
  return fmt::format("{}, with {}", describe(model.dag, roles), join(tables, "; "));
}

}  // namespace banditcheck
