#include <banditcheck/checks/conformance/bounds/lasting_failure.hpp>

namespace banditcheck {
namespace {

/// Which ways a value may move from one round to a later one.
struct Trend {
  bool may_rise = true;
  bool may_fall = true;

  Trend operator|(Trend other) const {
    return {may_rise || other.may_rise, may_fall || other.may_fall};
  }
  [[nodiscard]] Trend reversed() const { return {may_fall, may_rise}; }
};

constexpr Trend steady{false, false};
constexpr Trend rising{true, false};

/// An outcome that arrives leaves `pending` and joins `n`, so their sum counts the moves.
bool counts_moves(const Graph& graph, const GraphNode& node) {
  const GraphNode& a = graph[node.operands[0]];
  const GraphNode& b = graph[node.operands[1]];
  return node.op == Op::add && a.op == Op::input && b.op == Op::input && a.input != b.input &&
         node.reads.only({Input::count, Input::pending});
}

Trend trend_of(const Graph& graph, const GraphNode& node, const std::vector<Trend>& known,
               RewardRange rewards) {
  using enum Input;
  if (!node.is_random &&
      node.reads.only({actions, contexts, horizon, infinity, action, context, guess}))
    return steady;
  if (counts_moves(graph, node)) return rising;
  const Trend a = known[node.operands[0]];
  const Trend b = known[node.operands[1]];
  switch (node.op) {
    case Op::input:
      return node.reads.any_of({round, learned, count, context_count}) ||
                     (node.reads.any_of({total, context_total}) && rewards.low >= 0)
                 ? rising
                 : Trend();
    case Op::add:
    case Op::min:
    case Op::max:
      return a | b;
    case Op::subtract:
      return a | b.reversed();
    case Op::over_actions:
    case Op::over_contexts:
      return a;
    default:
      return {};
  }
}

}  // namespace

bool fails_for_good(const Graph& graph, NodeId condition, RewardRange rewards) {
  std::vector<Trend> trends(graph.size());
  std::vector<bool> lasts(graph.size());
  const auto is_literal = [&graph](NodeId id, bool is_true) {
    return graph[id].op == Op::number && (graph[id].number != 0) == is_true;
  };
  for (const NodeId id : graph.closure({condition})) {
    const GraphNode& node = graph[id];
    const auto [a, b, c] = node.operands;
    trends[id] = trend_of(graph, node, trends, rewards);
    if (node.op == Op::less || node.op == Op::less_equal)
      lasts[id] = !trends[a].may_fall && !trends[b].may_rise;
    // These two are `a && b` and `a || c`.
    if (node.op == Op::choose)
      lasts[id] =
          lasts[a] && ((is_literal(c, false) && lasts[b]) || (is_literal(b, true) && lasts[c]));
  }
  return lasts[condition];
}

}  // namespace banditcheck
