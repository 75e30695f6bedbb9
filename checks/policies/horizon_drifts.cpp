#include <banditcheck/checks/policies/horizon_drifts.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

constexpr double last_place = 0x1p-52;

NodeDrift no_bound() { return {Enclosure::unknown(), 0, std::numeric_limits<double>::infinity()}; }

NodeDrift either_drift(const NodeDrift& a, const NodeDrift& b) {
  return {hull(a.range, b.range), std::max(a.relative, b.relative),
          std::max(a.absolute, b.absolute)};
}

}  // namespace

HorizonDrifts::HorizonDrifts(const Setting& setting, Count rounds)
    : setting_(setting),
      graph_(setting.policy->graph),
      rounds_(static_cast<double>(rounds)),
      no_facts_(setting.actions(), setting.contexts(), setting.policy->reads),
      every_context_(setting.contexts(), true),
      known_(graph_.size()) {}

NodeDrift HorizonDrifts::of(NodeId id) {
  if (const auto& known = known_[id]) return *known;
  known_[id] = no_bound();  // That is the answer for state that feeds on itself.
  const GraphNode& node = graph_[id];
  const NodeDrift drift =
      node.op == Op::input || node.is_constant() ? of_input(id) : of_operation(node);
  return known_[id].emplace(drift.range.is_unknown() ? no_bound() : drift);
}

NodeDrift HorizonDrifts::of_input(NodeId id) {
  if (is_input(id, {Input::state})) return of_state(id);
  if (is_input(id, {Input::frozen})) return of_frozen(graph_[id].slot);
  if (is_input(id, {Input::probability})) return of_probability();
  if (is_input(id, {Input::played, Input::seen})) return {{0, 1}};
  if (is_input(id, {Input::reward})) return {{0, 1}, last_place, RoundedTally::least};
  return leaf_drift({setting_,
                     no_facts_,
                     no_slots_,
                     {0, setting_.actions() - 1, rounds_, rounds_, &every_context_}},
                    id);
}

NodeDrift HorizonDrifts::of_operation(const GraphNode& node) {
  const auto [a, b, c] = node.operands;
  NodeDrift drift = operation_drift(setting_, node, of(a), of(b), of(c));
  // Ranges alone do not know that a total is at most its count, which posteriors rest on.
  if (node.op == Op::subtract) {
    if (const auto excess = excess_over_total(a, b)) drift.range.low = *excess;
  } else if (node.op == Op::divide && excess_over_total(b, a).value_or(0) > 0) {
    drift.range.high = 1;
  }
  return drift;
}

/// The least that `id` exceeds a total by, if it adds something to that total's count.
std::optional<double> HorizonDrifts::excess_over_total(NodeId id, NodeId total) {
  if (!is_input(total, {Input::total, Input::context_total})) return {};
  const Input count = graph_[total].input == Input::total ? Input::count : Input::context_count;
  for (std::size_t side = 0; side < 2 && graph_[id].op == Op::add; ++side) {
    if (is_input(graph_[id].operands.at(side), {count}))
      return of(graph_[id].operands.at(1 - side)).range.low;
  }
  return {};
}

NodeDrift HorizonDrifts::of_frozen(std::size_t slot) {
  for (const CompiledPhase& phase : setting_.policy->phases) {
    const auto found = std::ranges::find(phase.freeze, slot, &SlotAssignment::slot);
    if (found != phase.freeze.end()) return of(found->value);
  }
  return no_bound();
}

NodeDrift HorizonDrifts::of_probability() {
  double least = 1;
  for (const CompiledPhase& phase : setting_.policy->phases) {
    if (phase.rule != Rule::weights) continue;
    const double explore = phase.explore ? of(*phase.explore).range.low : 0;
    least = std::min(least, explore > 0 ? explore / static_cast<double>(setting_.actions()) : 0);
  }
  return {{least, 1}, last_place, RoundedTally::least};
}

NodeDrift HorizonDrifts::of_state(NodeId state) {
  const std::size_t slot = graph_[state].slot;
  const NodeDrift start = of(setting_.policy->starts[slot].value);
  NodeDrift step;
  for (const CompiledPhase& phase : setting_.policy->phases)
    step = either_drift(step, increment(phase.updates[slot].value, state));
  const Enclosure gained = apply(Op::multiply, step.range, Enclosure::point(rounds_), {});
  const Enclosure range = apply(Op::add, hull({}, start.range), gained, {});
  if (graph_[state].is_whole && start.is_exact() && step.is_exact() &&
      range.largest_size() < 0x1p53)
    return {range};
  // A large start may swallow every increment.
  const double swallowed = last_place * start.range.largest_size();
  return {range, last_place,
          start.total() + rounds_ * (step.total() + swallowed + RoundedTally::least)};
}

/// What an update adds to a share, from 0 to 1, of the old state. Unbounded if it does otherwise.
NodeDrift HorizonDrifts::increment(NodeId update, NodeId state) {
  if (update == state) return {};
  if (!uses(update, state)) return of(update);
  const GraphNode& node = graph_[update];
  const auto [a, b, c] = node.operands;
  if (node.op == Op::choose && of(a).is_exact()) {
    const std::pair key(update, state);
    if (!increments_.contains(key))
      increments_.emplace(key, either_drift(increment(b, state), increment(c, state)));
    return increments_.at(key);
  }
  const bool is_first = uses(a, state);
  const NodeDrift other = of(is_first ? b : a);
  const bool shrinks = node.op == Op::multiply && other.range.low >= 0 && other.range.high <= 1 &&
                       other.total() < 16 * last_place;
  if (node.op != Op::add && !(node.op == Op::subtract && is_first) && !shrinks) return no_bound();
  const NodeDrift so_far = increment(is_first ? a : b, state);
  return operation_drift(setting_, node, so_far, other, so_far);
}

bool HorizonDrifts::uses(NodeId whole, NodeId part) const {
  return std::ranges::binary_search(graph_.closure({whole}), part);
}

bool HorizonDrifts::is_input(NodeId id, Reads inputs) const {
  return graph_[id].op == Op::input && inputs.any_of({graph_[id].input});
}

}  // namespace banditcheck
