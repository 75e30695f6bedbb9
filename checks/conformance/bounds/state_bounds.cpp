#include <banditcheck/checks/conformance/bounds/state_bounds.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {
namespace {

/// So that a bound which keeps growing settles: the next number in the file, or infinity.
double next_landmark(const Graph& graph, double value) {
  double next = value <= 1 ? std::ceil(std::max(value, -1.0)) : any_number.high;
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (graph[id].op == Op::number && graph[id].rounded >= value)
      next = std::min(next, graph[id].rounded);
  }
  return next;
}

/// Returns whether the range had to grow.
bool stretch(Interval& range, Interval reached, const Graph* landmarks) {
  const bool is_lower = reached.low < range.low - 1e-14 * std::abs(range.low);
  const bool is_higher = reached.high > range.high + 1e-14 * std::abs(range.high);
  if (is_lower)
    range.low = landmarks == nullptr ? reached.low : -next_landmark(*landmarks, -reached.low);
  if (is_higher)
    range.high = landmarks == nullptr ? reached.high : next_landmark(*landmarks, reached.high);
  return is_lower || is_higher;
}

/// The range of each slot after one update, in any phase. The box's own action has `before`, and
/// the others whatever the invariants allow.
std::vector<Interval> updated(const CompiledPolicy& policy, Box box, const Invariants& invariants,
                              const std::vector<Interval>& before) {
  for (NodeId id = 0; id < policy.graph.size(); ++id) {
    const GraphNode& node = policy.graph[id];
    if (node.op == Op::input && node.input == Input::state) box.narrowed[id] = before[node.slot];
  }
  BoxValues values(policy.graph, box, invariants);
  std::vector<Interval> after = before;
  for (const auto& [slot, id] : policy.phases.front().updates) after[slot] = values.range_of(id);
  for (const CompiledPhase& phase : policy.phases) {
    for (const auto& [slot, id] : phase.updates)
      after[slot] = hull(after[slot], values.range_of(id));
  }
  return after;
}

/// Grows the ranges until no update in the box leaves them. Without `of_others`, they are those of
/// every action.
std::vector<Interval> settled(const CompiledPolicy& policy, const Box& box, Invariants invariants,
                              const Invariants* of_others = nullptr) {
  // A short run is followed round by round, which bounds a counter too.
  constexpr double most_plain_steps = 300;
  const bool is_short = box.horizon.high <= most_plain_steps;
  for (Count step = 0; !is_short || static_cast<double>(step) < box.horizon.high; ++step) {
    const std::vector<Interval> reached =
        updated(policy, box, of_others != nullptr ? *of_others : invariants, invariants.slots);
    bool has_grown = false;
    for (const auto& [slot, id] : policy.starts)
      has_grown = stretch(invariants.slots[slot], reached[slot],
                          is_short || step < 3 ? nullptr : &policy.graph) ||
                  has_grown;
    if (!has_grown) break;
  }
  return std::move(invariants.slots);
}

/// The most that one update in the box adds to the part of the state that this node reads.
double steepest_climb(const CompiledPolicy& policy, NodeId state, const Box& box,
                      const Invariants& invariants) {
  BoxValues values(policy.graph, box, invariants);
  double climb = 0;
  for (const CompiledPhase& phase : policy.phases) {
    for (const auto& [slot, id] : phase.updates) {
      if (slot == policy.graph[state].slot) climb = std::max(climb, values.most_above(id, state));
    }
  }
  return climb;
}

std::vector<std::vector<Interval>> ranges_after_a_play(const CompiledPolicy& policy,
                                                       const Box& played, const Box& idle,
                                                       const Invariants& invariants) {
  constexpr double longest_followed = 8192;
  const auto length = static_cast<std::size_t>(std::min(longest_followed, played.horizon.high));
  std::vector<std::vector<Interval>> rows{updated(policy, played, invariants, invariants.slots)};
  while (rows.size() < length) {
    std::vector<Interval> ranges = updated(policy, idle, invariants, rows.back());
    std::ranges::transform(ranges, rows.back(), ranges.begin(),
                           [](Interval a, Interval b) { return hull(a, b); });
    // Ranges that have settled stay as they are.
    rows.resize(ranges == rows.back() ? length : rows.size() + 1, ranges);
  }
  return rows;
}

/// By induction: one part starts no higher than the other, and no update then takes it higher.
bool stays_below(const CompiledPolicy& policy, std::size_t lower, std::size_t upper,
                 const Box& anytime, Invariants invariants) {
  const auto is_ordered = [&](const Box& box, const std::vector<SlotAssignment>& assignments) {
    return BoxValues(policy.graph, box, invariants)
               .most_above(assignments[lower].value, assignments[upper].value) <= 0;
  };
  if (!is_ordered(during(anytime, {1, 1}, 0), policy.starts)) return false;
  invariants.ordered = {{lower, upper}};
  return std::ranges::all_of(policy.phases, [&](const CompiledPhase& phase) {
    return is_ordered(updating(policy, anytime, true), phase.updates) &&
           is_ordered(updating(policy, anytime, false), phase.updates);
  });
}

}  // namespace

Box updating(const CompiledPolicy& policy, Box moments, bool is_played) {
  moments.is_tallied = 1;
  for (NodeId id = 0; id < policy.graph.size(); ++id) {
    if (policy.graph[id].op == Op::input && policy.graph[id].input == Input::played)
      moments.narrowed[id] = is_played ? Interval{1, 1} : Interval{0, 0};
  }
  return moments;
}

Invariants bound_state(const CompiledPolicy& policy, const Box& sizes, const Domain& domain) {
  Invariants start{policy.needs_positive_guess() ? 1e-12 : 0,
                   std::vector(policy.slots.size(), any_number),
                   std::vector<bool>(policy.slots.size())};
  start.rewards = domain.rewards;
  start.features = policy.takes_features() ? Interval{static_cast<double>(domain.features.low),
                                                      static_cast<double>(domain.features.high)}
                                           : Interval{1, 1};
  start.lateness = policy.lateness();
  start.window = policy.window;
  start.ridge = policy.ridge;
  if (policy.starts.empty()) return start;
  for (const auto& [slot, id] : policy.starts)
    start.slots[slot] = BoxValues(policy.graph, during(sizes, {1, 1}, 0), start).range_of(id);
  const Box anytime = during(sizes, {1, sizes.horizon.high}, 0, true);
  const Box played = updating(policy, anytime, true);
  const Box idle = updating(policy, anytime, false);
  Box never_played = idle;
  never_played.plays = {0, 0};

  Invariants always = start;
  always.slots = settled(policy, anytime, start);
  Invariants found = always;
  for (NodeId id = 0; id < policy.graph.size(); ++id) {
    const GraphNode& node = policy.graph[id];
    if (node.op != Op::input || node.input != Input::state) continue;
    const Climb climb{start.slots[node.slot].high, steepest_climb(policy, id, played, always),
                      steepest_climb(policy, id, idle, always)};
    if (std::isfinite(climb.if_played + climb.if_idle)) found.climbs[node.slot] = climb;
  }
  const std::size_t compared = std::min<std::size_t>(16, policy.starts.size());
  for (std::size_t lower = 0; lower < compared; ++lower) {
    for (std::size_t upper = 0; upper < compared; ++upper) {
      if (lower != upper && stays_below(policy, lower, upper, anytime, always))
        found.ordered.emplace_back(lower, upper);
    }
  }
  found.unplayed = settled(policy, never_played, start, &always);
  found.lately_played = std::make_shared<const std::vector<std::vector<Interval>>>(
      ranges_after_a_play(policy, played, idle, always));
  return found;
}

}  // namespace banditcheck
