#include <algorithm>
#include <banditcheck/checks/formula/regrouping.hpp>
#include <optional>
#include <tuple>

namespace banditcheck {
namespace {

class Regrouper {
 public:
  explicit Regrouper(Graph& graph) : graph_(graph) {}

  NodeId regrouped(NodeId id) {
    if (const auto known = done_.find(id); known != done_.end()) return known->second;
    const GraphNode node = graph_[id];
    if (node.change != Change::all || node.arity == 0) return id;
    if (is_product(id)) return done_[id] = regrouped_product(id, false);
    if (node.op == Op::sqrt && is_product(node.operands[0]))
      return done_[id] = regrouped_product(node.operands[0], true);
    std::vector<NodeId> operands;
    operands.reserve(node.arity);
    for (std::size_t i = 0; i < node.arity; ++i) operands.push_back(regrouped(node.operands.at(i)));
    return done_[id] = graph_.operation(node.op, operands, node.source, node.fold);
  }

 private:
  struct Factor {
    NodeId id;
    /// `Op::multiply` or `Op::divide`.
    Op op;
  };

  [[nodiscard]] bool is_product(NodeId id) const {
    return (graph_[id].op == Op::multiply || graph_[id].op == Op::divide) &&
           graph_[id].change == Change::all;
  }

  // A divisor is kept whole, since taking it apart could hide a division by 0.
  void list_factors(NodeId id, std::vector<Factor>& factors) {
    constexpr std::size_t most_factors = 16;
    if (!is_product(id) || factors.size() > most_factors)
      return factors.push_back({regrouped_unless_product(id), Op::multiply});
    const GraphNode node = graph_[id];
    list_factors(node.operands[0], factors);
    if (node.op == Op::multiply) return list_factors(node.operands[1], factors);
    factors.push_back({regrouped(node.operands[1]), Op::divide});
  }

  NodeId regrouped_unless_product(NodeId id) { return is_product(id) ? id : regrouped(id); }

  NodeId times(std::optional<NodeId> so_far, Factor factor) {
    if (!so_far && factor.op == Op::multiply) return factor.id;
    return graph_.operation(factor.op, {so_far ? *so_far : graph_.number(1), factor.id});
  }

  /// The root of a product is taken group by group. Should two groups be negative, the result has
  /// no value, and the formula as written decides.
  NodeId regrouped_product(NodeId id, bool takes_root) {
    std::vector<Factor> factors;
    list_factors(id, factors);
    // In turn: what one tally changes or nothing does, what is shared, and what changes for every
    // action. That is ready last.
    const auto group_of = [this](const Factor& factor) -> std::size_t {
      const GraphNode& node = graph_[factor.id];
      if (node.change != Change::all) return 0;
      return node.shape.per_action ? 2 : 1;
    };
    std::ranges::sort(factors, {}, [&](const Factor& factor) {
      return std::tuple(graph_[factor.id].change, factor.op, factor.id);
    });
    std::array<std::optional<NodeId>, 3> groups;
    for (const Factor& factor : factors)
      groups.at(group_of(factor)) = times(groups.at(group_of(factor)), factor);
    std::optional<NodeId> product;
    for (const std::optional<NodeId>& group : groups) {
      if (group)
        product = times(product,
                        {takes_root ? graph_.operation(Op::sqrt, {*group}) : *group, Op::multiply});
    }
    return product.value_or(id);
  }

  Graph& graph_;
  std::map<NodeId, NodeId> done_;
};

}  // namespace

NodeId regroup_products(Graph& graph, NodeId root) { return Regrouper(graph).regrouped(root); }

}  // namespace banditcheck
