#include <algorithm>
#include <banditcheck/checks/policies/rounding_bound.hpp>

namespace banditcheck {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr double rounding = 0x1p-52;
/// Errors are added as if small. Below this size, the factor `safety` covers their products.
constexpr double largest_relative_error = 1e-6;
constexpr double safety = 1.01;

NodeDrift sum_drift(Enclosure range, const NodeDrift& a, const NodeDrift& b, bool has_one_sign) {
  if (has_one_sign)
    return {range, std::max(a.relative, b.relative) + rounding, a.absolute + b.absolute};
  return {range, rounding, a.total() + b.total()};
}

/// For an operation that jumps: its result is right if the operands' errors cannot change it.
NodeDrift jump_drift(Op op, Enclosure range, const NodeDrift& a, const NodeDrift& b) {
  const auto widened = [](const NodeDrift& x) {
    return apply(Op::add, x.range, {-x.total(), x.total()}, x.range);
  };
  const Enclosure result = apply(op, widened(a), widened(b), a.range);
  return {range, 0, (a.is_exact() && b.is_exact()) || result.low == result.high ? 0 : unbounded};
}

NodeDrift drift_of(Op op, const NodeDrift& a, const NodeDrift& b, const NodeDrift& c) {
  const Enclosure range = apply(op, a.range, b.range, c.range);
  const auto either = [range](const NodeDrift& x, const NodeDrift& y) {
    return NodeDrift{range, std::max(x.relative, y.relative), std::max(x.absolute, y.absolute)};
  };
  switch (op) {
    case Op::add:
      return sum_drift(
          range, a, b,
          (a.range.low >= 0 && b.range.low >= 0) || (a.range.high <= 0 && b.range.high <= 0));
    case Op::subtract:
      return sum_drift(range, a, b, false);
    case Op::multiply:
      return {range, a.relative + b.relative + rounding,
              a.absolute * b.range.largest_size() + b.absolute * a.range.largest_size() +
                  a.absolute * b.absolute};
    case Op::divide:
      return {range, a.relative + b.share() + rounding, a.absolute / b.least_size()};
    case Op::sqrt:
      return {range, a.relative + rounding,
              a.absolute == 0
                  ? 0
                  : std::min(std::sqrt(a.absolute), a.absolute / std::sqrt(a.least_size()))};
    case Op::log:
      return {range, 2 * rounding, a.share() < largest_relative_error ? a.share() : unbounded};
    case Op::exp:
      return {range, a.total() + 2 * rounding, 0};
    case Op::power: {
      const double logarithm = apply(Op::log, a.range, a.range, a.range).largest_size();
      return {range, b.range.largest_size() * a.share() + logarithm * b.total() + 2 * rounding,
              a.share() < largest_relative_error ? 0 : unbounded};
    }
    case Op::abs:
    case Op::spread:
      return either(a, a);
    case Op::min:
    case Op::max:
      return either(a, b);
    case Op::less:
    case Op::less_equal:
    case Op::equal:
    case Op::floor:
    case Op::ceil:
      return jump_drift(op, range, a, b);
    case Op::choose:
      if (!a.is_exact()) break;
      return either(a.range.is_false() ? c : b, a.range.is_true() ? b : c);
    default:
      break;
  }
  return {range, 0, unbounded};
}

NodeDrift reduction_drift(const GraphNode& node, const NodeDrift& term, std::size_t terms) {
  if (node.fold != Op::add) return term;
  const auto count = static_cast<double>(terms);
  const Enclosure range = apply(Op::multiply, term.range, Enclosure::point(count), term.range);
  return {range, 0, count * (term.total() + rounding * range.largest_size())};
}

}  // namespace

NodeDrift leaf_drift(const EnclosedInputs& inputs, NodeId id) {
  const GraphNode& node = inputs.setting.policy->graph[id];
  NodeDrift drift{inputs(node, id, 0, 0)};
  const bool is_fixed = node.change == Change::none;
  for (Action a = 0; a < (node.shape.per_action ? inputs.setting.actions() : 1); ++a) {
    for (Context z = 0; z < (node.shape.per_context ? inputs.setting.contexts() : 1); ++z) {
      const Enclosure value = inputs(node, id, a, z);
      drift.range = hull(drift.range, value);
      if (is_fixed && value.low != value.high)
        drift.absolute = std::max(drift.absolute, value.high - value.low);
    }
  }
  if (!is_fixed && !node.is_whole)
    drift = {drift.range, RoundedTally::roundings * rounding, RoundedTally::least};
  return drift;
}

NodeDrift operation_drift(const Setting& setting, const GraphNode& node, const NodeDrift& a,
                          const NodeDrift& b, const NodeDrift& c) {
  const std::size_t terms = node.op == Op::over_actions ? setting.actions() : setting.contexts();
  NodeDrift drift =
      is_reduction(node.op) ? reduction_drift(node, a, terms) : drift_of(node.op, a, b, c);
  if (node.is_whole) drift.range = {std::ceil(drift.range.low), std::floor(drift.range.high)};
  const bool has_exact_operands = a.is_exact() && b.is_exact() && c.is_exact();
  if (node.is_whole && has_exact_operands && drift.range.largest_size() < 0x1p53)
    drift = {drift.range};
  if (!drift.is_exact())
    drift = {drift.range, safety * drift.relative, safety * drift.absolute + RoundedTally::least};
  const bool is_bounded = drift.relative < largest_relative_error && drift.absolute < unbounded &&
                          drift.range.largest_size() < 1e100;
  return is_bounded ? drift : NodeDrift{drift.range, 0, unbounded};
}

double rounding_bound(const EnclosedInputs& now, NodeId root, Count rounds) {
  const Graph& graph = now.setting.policy->graph;
  const std::vector<bool> every_context(now.setting.contexts(), true);
  EnclosedInputs later = now;
  later.box = {0, now.setting.actions() - 1, static_cast<double>(rounds),
               static_cast<double>(rounds), &every_context};

  std::vector<NodeDrift> drifts(graph.size());
  for (const NodeId id : graph.closure({root}, true)) {
    const GraphNode& node = graph[id];
    NodeDrift& drift = drifts[id];
    if (node.op == Op::input || node.is_constant()) {
      drift = leaf_drift(later, id);
      continue;
    }
    const auto [a, b, c] = node.operands;
    drift = operation_drift(now.setting, node, drifts[a], drifts[b], drifts[c]);
    if (drift.absolute >= 1) drift = {drift.range, 0, unbounded};
  }
  return drifts[root].total();
}

}  // namespace banditcheck
