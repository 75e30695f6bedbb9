#include <banditcheck/checks/simulation/formulas/signs.hpp>

#include <algorithm>
#include <set>

namespace banditcheck {
namespace {

/// What is known of the low end of every interval of a node.
enum class LowEnd : std::uint8_t { any, from_zero, from_one };

LowEnd low_end_of(Reads input, RewardRange rewards) {
  using enum Input;
  if (input.any_of({round})) return LowEnd::from_one;
  const bool is_count = input.any_of({count, context_count, variance, context_variance, frequency,
                                      guess, played, seen, pending, learned, recent_count});
  const bool is_mean = input.any_of({mean, context_mean, reward});
  return is_count || (is_mean && rewards.low >= 0) ? LowEnd::from_zero : LowEnd::any;
}

LowEnd low_end_of(Op op, LowEnd a, LowEnd b, LowEnd c) {
  if (op == Op::sqrt || op == Op::abs || op == Op::exp || is_comparison(op))
    return LowEnd::from_zero;
  if (op == Op::log) return a == LowEnd::from_one ? LowEnd::from_zero : LowEnd::any;
  if (op == Op::max) return std::max(a, b);
  if (op == Op::min || op == Op::multiply || op == Op::spread) return std::min(a, b);
  if (op == Op::add) return std::min(a, b) == LowEnd::any ? LowEnd::any : std::max(a, b);
  if (op == Op::divide) return std::min({a, b, LowEnd::from_zero});
  return op == Op::choose ? std::min(b, c) : LowEnd::any;
}

/// By node.
std::vector<LowEnd> low_ends(const FilePlan& plan, const std::vector<NodeId>& used,
                             RewardRange rewards, const std::set<std::size_t>& signed_slots) {
  std::vector<LowEnd> ends(plan.graph.size());
  for (const NodeId id : used) {
    const GraphNode& node = plan.graph[id];
    const auto [a, b, c] = node.operands;
    if (node.is_constant()) {
      const double low = plan.layout.read(plan.blank.data(), plan.layout.of_node(id), 0, 0).low;
      if (low >= 0) ends[id] = low >= 1 ? LowEnd::from_one : LowEnd::from_zero;
    } else if (is_slot(node)) {
      ends[id] = signed_slots.contains(node.slot) ? LowEnd::any : LowEnd::from_zero;
    } else {
      ends[id] = node.op == Op::input ? low_end_of(node.reads, rewards)
                                      : low_end_of(node.op, ends[a], ends[b], ends[c]);
    }
  }
  return ends;
}

}  // namespace

// Each slot is taken to be never negative until some value that it is given may be.
std::vector<bool> signs_in(const FilePlan& plan, const std::vector<NodeId>& used,
                           RewardRange rewards) {
  std::vector<PlannedAssignment> assignments = plan.start.assignments;
  for (const PhasePlan& phase : plan.phases) {
    for (const AssignmentPlan* stage : {&phase.freeze, &phase.update})
      std::ranges::copy(stage->assignments, std::back_inserter(assignments));
  }
  std::set<std::size_t> signed_slots;
  for (std::size_t known = 0;; known = signed_slots.size()) {
    const std::vector<LowEnd> ends = low_ends(plan, used, rewards, signed_slots);
    for (const PlannedAssignment& assignment : assignments) {
      if (ends[assignment.value] == LowEnd::any) signed_slots.insert(assignment.slot);
    }
    if (signed_slots.size() > known) continue;
    std::vector<bool> is_never_negative(ends.size());
    for (const NodeId id : used) is_never_negative[id] = ends[id] != LowEnd::any;
    return is_never_negative;
  }
}

}  // namespace banditcheck
