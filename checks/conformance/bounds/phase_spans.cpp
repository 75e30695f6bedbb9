#include <banditcheck/checks/conformance/bounds/phase_spans.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace banditcheck {
namespace {

/// The least whole number in the range that passes, or one past the range. Those above one that
/// passes must pass too.
template <class Passes>
double least_that(Interval range, const Passes& passes) {
  if (range.low > range.high || passes(range.low)) return range.low;
  if (!passes(range.high)) return range.high + 1;
  while (range.high - range.low > 1) {
    const double middle = std::clamp(std::floor(std::sqrt((range.low + 1) * range.high)),
                                     range.low + 1, range.high - 1);
    (passes(middle) ? range.high : range.low) = middle;
  }
  return range.high;
}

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

/// The most that one round adds to the part of the state that this node reads.
double steepest_climb(const CompiledPolicy& policy, NodeId state, BoxValues& values) {
  double climb = 0;
  for (const CompiledPhase& phase : policy.phases) {
    for (const auto& [slot, id] : phase.updates) {
      if (slot == policy.graph[state].slot) climb = std::max(climb, values.most_above(id, state));
    }
  }
  return climb;
}

class PhaseTimer {
 public:
  PhaseTimer(const CompiledPolicy& policy, const Box& sizes, const Invariants& invariants,
             const PhaseSpan& span)
      : graph_(policy.graph),
        sizes_(sizes),
        invariants_(invariants),
        span_(span),
        rounds_{span.entry.low, sizes.horizon.high},
        plays_{span.least_plays, sizes.horizon.high} {}

  /// What is known of the next phase on entry.
  [[nodiscard]] PhaseSpan span_after(const CompiledPhase& phase, bool is_always_obeyed) const {
    const double never = sizes_.horizon.high + 1;
    PhaseSpan next{{never, never}, 0, span_.least_plays, never};
    if (phase.rule == Rule::play) {
      const double quota = least_plays_it_may_fail(phase.value);
      next.entry = {std::max(first_round_it_may_fail(phase.value), sizes_.actions.low * quota + 1),
                    round_from_which_it_fails(phase.value)};
      if (!phase.condition) next.least_plays = quota;
      if (!phase.explore) next.most_plays_on_entry = plays_from_which_it_fails(phase.value);
    }
    if (const auto& condition = phase.condition) {
      next.entry = {std::min(next.entry.low, first_round_it_may_fail(*condition)),
                    std::min(next.entry.high, round_from_which_it_fails(*condition))};
      next.most_plays_on_entry =
          std::min(next.most_plays_on_entry, plays_from_which_it_fails(*condition));
      const double leaders_plays = std::max(least_plays_it_may_fail(*condition),
                                            std::ceil((next.entry.low - 1) / sizes_.actions.high));
      if (phase.rule == Rule::maximise && !phase.explore && is_always_obeyed)
        next.least_plays = plays_of_all_when_one_has(leaders_plays, phase.value);
    }
    next.most_plays_on_entry = std::max(next.most_plays_on_entry, span_.most_plays_on_entry);
    next.entry.high =
        std::max(span_.entry.high,
                 std::min(next.entry.high, sizes_.actions.high * next.most_plays_on_entry + 1));
    return next;
  }

 private:
  /// The last of those plays needed an index as high as any, so a bonus for few plays was used up.
  [[nodiscard]] double plays_of_all_when_one_has(double plays, NodeId index) const {
    if (plays <= span_.most_plays_on_entry || plays > rounds_.high) return plays_.low;
    return least_that({plays_.low, plays - 1}, [&](double few) {
      for (auto first = static_cast<Count>(std::max(rounds_.low, plays));
           static_cast<double>(first) <= rounds_.high; first *= 2) {
        const auto from = static_cast<double>(first);
        const Interval rounds{from, std::min(2 * from, rounds_.high)};
        if (range_of(index, rounds, {plays_.low, few}).low <=
            range_of(index, rounds, {plays - 1, plays - 1}).high)
          return true;
      }
      return false;
    });
  }

  [[nodiscard]] double first_round_it_may_fail(NodeId condition) const {
    return least_that(rounds_, [&](double round) {
      return range_of(condition, {rounds_.low, round}, plays_).contains(0);
    });
  }
  [[nodiscard]] double least_plays_it_may_fail(NodeId condition) const {
    return least_that(plays_, [&](double plays) {
      return range_of(condition, rounds_, {plays_.low, plays}).contains(0);
    });
  }
  [[nodiscard]] double round_from_which_it_fails(NodeId condition) const {
    return least_that(rounds_, [&](double round) {
      return range_of(condition, {round, rounds_.high}, plays_) == Interval{0, 0};
    });
  }
  [[nodiscard]] double plays_from_which_it_fails(NodeId condition) const {
    return least_that(plays_, [&](double plays) {
      return range_of(condition, rounds_, {plays, plays_.high}) == Interval{0, 0};
    });
  }

  [[nodiscard]] Interval range_of(NodeId id, Interval rounds, Interval plays) const {
    Box box = during(sizes_, rounds, span_.least_plays, Stage::condition);
    box.plays = {plays.low, std::clamp(plays.high, plays.low, std::max(plays.low, box.plays.high))};
    return BoxValues(graph_, box, invariants_).range_of(id);
  }

  const Graph& graph_;
  const Box& sizes_;
  const Invariants& invariants_;
  const PhaseSpan& span_;
  Interval rounds_;
  Interval plays_;
};

}  // namespace

Box during(Box sizes, Interval rounds, double least_plays, Stage stage) {
  sizes.round = rounds;
  sizes.least_plays = least_plays;
  sizes.is_tallied = stage == Stage::updates ? 1 : 0;
  sizes.plays = {least_plays, std::max(least_plays, rounds.high - 1 + sizes.is_tallied)};
  return sizes;
}

Invariants bound_state(const CompiledPolicy& policy, const Box& sizes) {
  // A short run is followed round by round, which bounds a counter too.
  constexpr double most_plain_steps = 300;
  Invariants invariants{policy.needs_positive_guess() ? 1e-12 : 0,
                        std::vector(policy.slots.size(), any_number),
                        std::vector<bool>(policy.slots.size())};
  for (const auto& [slot, id] : policy.starts)
    invariants.slots[slot] =
        BoxValues(policy.graph, during(sizes, {1, 1}, 0, Stage::start), invariants).range_of(id);
  const std::vector<Interval> starts = invariants.slots;
  const Box anytime = during(sizes, {1, sizes.horizon.high}, 0, Stage::updates);
  const bool is_short = sizes.horizon.high <= most_plain_steps;
  for (Count step = 0; !is_short || static_cast<double>(step) < sizes.horizon.high; ++step) {
    const Invariants before = invariants;
    BoxValues values(policy.graph, anytime, before);
    bool has_grown = false;
    for (const CompiledPhase& phase : policy.phases) {
      for (const auto& [slot, id] : phase.updates)
        has_grown = stretch(invariants.slots[slot], values.range_of(id),
                            is_short || step < 3 ? nullptr : &policy.graph) ||
                    has_grown;
    }
    if (!has_grown) break;
  }
  const Invariants settled = invariants;
  BoxValues values(policy.graph, anytime, settled);
  for (NodeId id = 0; id < policy.graph.size(); ++id) {
    const GraphNode& node = policy.graph[id];
    if (node.op != Op::input || node.input != Input::state) continue;
    if (const double climb = steepest_climb(policy, id, values); std::isfinite(climb))
      invariants.climbs[node.slot] = {starts[node.slot].high, climb};
  }
  return invariants;
}

Timetable find_timetable(const CompiledPolicy& policy, const Box& sizes, Invariants invariants,
                         Count warm_start) {
  Timetable table{{}, std::move(invariants)};
  // Moves in a warm start may put off the end of a phase.
  const auto free_rounds = static_cast<double>(warm_start);
  PhaseSpan span{{1, 1}, 0, 0};
  for (const CompiledPhase& phase : policy.phases) {
    Box entering =
        during(sizes, {span.entry.low, std::max(span.entry.low, span.entry.high + free_rounds)},
               span.least_plays, Stage::freeze);
    entering.most_plays = std::max(span.least_plays, span.most_plays_on_entry + free_rounds);
    entering.plays.high = std::min(entering.plays.high, entering.most_plays);
    const Invariants before = table.invariants;
    BoxValues frozen(policy.graph, entering, before);
    for (const auto& [slot, id] : phase.freeze) {
      table.invariants.slots[slot] = frozen.range_of(id);
      table.invariants.is_law[slot] = frozen.is_law(id);
    }
    BoxValues first(policy.graph, entering, table.invariants);
    const bool ends_at_once = (phase.condition && !first.may_hold(*phase.condition)) ||
                              (phase.rule == Rule::play && !first.may_hold(phase.value));
    const PhaseSpan next =
        ends_at_once
            ? span
            : PhaseTimer(policy, sizes, table.invariants, span).span_after(phase, warm_start == 0);
    span.last_round = ends_at_once ? 0 : next.entry.high - 1;
    span.most_plays = next.most_plays_on_entry;
    table.phases.push_back(std::exchange(span, next));
  }
  return table;
}

}  // namespace banditcheck
