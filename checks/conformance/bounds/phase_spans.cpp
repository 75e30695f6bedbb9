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

class PhaseTimer {
 public:
  PhaseTimer(const CompiledPolicy& policy, const Box& sizes, const Invariants& invariants,
             const PhaseSpan& span, double tolerance)
      : graph_(policy.graph),
        sizes_(sizes),
        invariants_(invariants),
        span_(span),
        tolerance_(tolerance),
        rounds_{span.entry.low, sizes.horizon.high},
        plays_{span.least_plays, sizes.horizon.high} {}

  /// What is known of the next phase on entry.
  [[nodiscard]] PhaseSpan span_after(const CompiledPhase& phase, bool is_always_obeyed) const {
    const double never = sizes_.horizon.high + 1;
    PhaseSpan next{{never, never}, 0, span_.least_plays, never};
    if (phase.rule == Rule::play) {
      const auto [first_end, quota] = soonest_end_of_play(phase.value);
      next.entry = {first_end, round_from_which_it_fails(phase.value)};
      const bool is_obeyed = is_always_obeyed && !phase.explore;
      if (!phase.condition)
        next.least_plays =
            std::max(quota, is_obeyed ? plays_by_turns(phase.value, next.entry.low) : 0);
      if (!phase.explore) next.most_plays_on_entry = plays_from_which_it_fails(phase.value);
      if (is_obeyed)
        next.most_plays_on_entry =
            std::min(next.most_plays_on_entry, barrier_to_plays(phase.value));
    }
    if (const auto& condition = phase.condition) {
      next.entry = {std::min(next.entry.low, first_round_it_may_fail(*condition)),
                    std::min(next.entry.high, round_from_which_it_fails(*condition))};
      next.most_plays_on_entry =
          std::min(next.most_plays_on_entry, plays_from_which_it_fails(*condition));
      const double leaders_plays = std::max(least_plays_it_may_fail(*condition),
                                            std::ceil((next.entry.low - 1) / sizes_.actions.high));
      if (phase.rule == Rule::maximise && !phase.explore && is_always_obeyed)
        next.least_plays =
            std::max(plays_of_all_when_one_has(leaders_plays, phase.value),
                     plays_of_all_when_one_has(
                         std::min(leaders_plays, span_.most_plays_on_entry + 2), phase.value));
    }
    // Moves go on while outcomes are on their way, so counts do not say when a phase must end.
    if (invariants_.lateness.is_late()) next.most_plays_on_entry = never;
    next.most_plays_on_entry = std::max(next.most_plays_on_entry, span_.most_plays_on_entry);
    next.entry.high =
        std::max(span_.entry.high,
                 std::min(next.entry.high, sizes_.actions.high * next.most_plays_on_entry + 1));
    next.most_plays_beside_unplayed =
        is_always_obeyed ? barrier_beside_unplayed(phase, next) : any_number.high;
    if (next.least_plays < 1 && !may_end_beside_unplayed(phase, next)) next.least_plays = 1;
    return next;
  }

 private:
  static constexpr Interval any_lead{0, any_number.high};
  static constexpr Interval no_lead{0, 0};

  /// The first round in which a `play` rule may fail for all actions, and the plays that each has
  /// by then. The least played must fail it too, which takes rounds, in which the quota may have
  /// grown.
  [[nodiscard]] std::pair<double, double> soonest_end_of_play(NodeId rule) const {
    constexpr int most_passes = 6;
    double round = first_round_it_may_fail(rule, no_lead);
    double quota = least_plays_it_may_fail(rule, no_lead);
    for (int pass = 0; pass < most_passes && round < sizes_.actions.low * quota + 1; ++pass) {
      round = sizes_.actions.low * quota + 1;
      if (round > rounds_.high) break;
      quota = least_that({quota, plays_.high}, [&](double plays) {
        return range_of(rule, {round, rounds_.high}, {quota, plays}, no_lead).contains(0);
      });
    }
    return {std::max(round, sizes_.actions.low * quota + 1), quota};
  }

  /// If only the least played may be played, each has one more play in every K rounds.
  [[nodiscard]] double plays_by_turns(NodeId rule, double end) const {
    if (range_of(rule, rounds_, plays_, {1, any_number.high}) != Interval{0, 0}) return 0;
    return plays_.low + std::floor((end - span_.entry.high) / sizes_.actions.high);
  }

  /// No action gets past a count at which it may not be played, even if it might be at higher ones.
  [[nodiscard]] double barrier_to_plays(NodeId rule) const {
    constexpr int counts_tried = 8;
    for (int more = 0; more < counts_tried; ++more) {
      const double plays = span_.most_plays_on_entry + more;
      if (range_of(rule, rounds_, {plays, plays}) == Interval{0, 0}) return plays;
    }
    return any_number.high;
  }

  /// The most plays that an action can have by the phase's end, if another still has none. A bonus
  /// may put the unplayed one ahead of any that has a certain count, and then none gets past that.
  [[nodiscard]] double barrier_beside_unplayed(const CompiledPhase& phase,
                                               const PhaseSpan& next) const {
    constexpr double highest_tried = 1000;
    const double before = std::max(1.0, span_.most_plays_beside_unplayed);
    const double most =
        std::min(next.most_plays_on_entry, before + next.entry.high - span_.entry.low);
    if (next.least_plays > 0 || !phase.condition || phase.rule != Rule::maximise || phase.explore)
      return most;
    const double barrier = least_that({before, highest_tried}, [&](double plays) {
      return !may_be_preferred(phase.value, plays, 0, sizes_.actions.high * plays);
    });
    return barrier > highest_tried ? most : std::min(most, barrier);
  }

  [[nodiscard]] bool may_end_beside_unplayed(const CompiledPhase& phase,
                                             const PhaseSpan& next) const {
    const double most = next.most_plays_beside_unplayed;
    if (std::isinf(most)) return true;
    const Interval rounds{next.entry.low, (sizes_.actions.high - 1) * most + 1};
    if (rounds.low > rounds.high) return false;
    return phase.rule == Rule::play || !phase.condition ||
           range_of(*phase.condition, rounds, {0, most}).contains(0);
  }

  /// Whether, by the last round, an action with so many plays may have an index as high as one with
  /// `few` or fewer.
  [[nodiscard]] bool may_be_preferred(NodeId index, double plays, double few, double last) const {
    last = std::min(last, rounds_.high);
    for (auto first = static_cast<Count>(std::max(rounds_.low, plays + 1));
         static_cast<double>(first) <= last; first *= 2) {
      const auto from = static_cast<double>(first);
      const Interval rounds{from, std::min(2 * from, last)};
      const double rival =
          range_of(index, rounds, {plays, plays}, {plays - few, any_number.high}).high;
      if (!is_beyond(range_of(index, rounds, {plays_.low, few}).low, rival, tolerance_))
        return true;
    }
    return false;
  }

  /// The last of those plays needed an index as high as any, so a bonus for few plays was used up.
  [[nodiscard]] double plays_of_all_when_one_has(double plays, NodeId index) const {
    if (plays <= span_.most_plays_on_entry || plays > rounds_.high) return plays_.low;
    // By then some action has had so many.
    const double last = sizes_.actions.high * (plays - 1) + 1;
    return least_that({plays_.low, plays - 1},
                      [&](double few) { return may_be_preferred(index, plays - 1, few, last); });
  }

  [[nodiscard]] double first_round_it_may_fail(NodeId condition, Interval lead = any_lead) const {
    return least_that(rounds_, [&](double round) {
      return range_of(condition, {rounds_.low, round}, plays_, lead).contains(0);
    });
  }
  [[nodiscard]] double least_plays_it_may_fail(NodeId condition, Interval lead = any_lead) const {
    return least_that(plays_, [&](double plays) {
      return range_of(condition, rounds_, {plays_.low, plays}, lead).contains(0);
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

  [[nodiscard]] Interval range_of(NodeId id, Interval rounds, Interval plays,
                                  Interval lead = any_lead) const {
    Box box = during(sizes_, rounds, span_.least_plays);
    box.lead = lead;
    box.plays = {plays.low, std::clamp(plays.high, plays.low, std::max(plays.low, box.plays.high))};
    return BoxValues(graph_, box, invariants_).range_of(id);
  }

  const Graph& graph_;
  const Box& sizes_;
  const Invariants& invariants_;
  const PhaseSpan& span_;
  double tolerance_;
  Interval rounds_;
  Interval plays_;
};

}  // namespace

Timetable find_timetable(const CompiledPolicy& policy, const Box& sizes, Invariants invariants,
                         Count warm_start, double tolerance) {
  Timetable table{{}, std::move(invariants)};
  // Moves in a warm start may put off the end of a phase.
  const auto free_rounds = static_cast<double>(warm_start);
  PhaseSpan span{{1, 1}, 0, 0};
  // What failed, for the phase before to end.
  std::optional<NodeId> failed;
  std::optional<NodeId> failed_for_all;
  for (const CompiledPhase& phase : policy.phases) {
    Box entering =
        during(sizes, {span.entry.low, std::max(span.entry.low, span.entry.high + free_rounds)},
               span.least_plays);
    entering.most_plays = std::max(span.least_plays, span.most_plays_on_entry + free_rounds);
    entering.plays.high = std::min(entering.plays.high, entering.most_plays);
    const Invariants before = table.invariants;
    BoxValues frozen(policy.graph, entering, before);
    for (const auto& [slot, id] : phase.freeze) {
      table.invariants.slots[slot] = frozen.range_of(id);
      table.invariants.is_law[slot] = frozen.is_law(id);
    }
    BoxValues first(policy.graph, entering, table.invariants);
    const bool ends_at_once = (phase.condition && (phase.condition == failed ||
                                                   !first.may_hold(phase.condition.value_or(0)))) ||
                              (phase.rule == Rule::play &&
                               (phase.value == failed_for_all || !first.may_hold(phase.value)));
    const PhaseSpan next =
        ends_at_once ? span
                     : PhaseTimer(policy, sizes, table.invariants, span, tolerance)
                           .span_after(phase, warm_start == 0 && !policy.lateness().is_late());
    failed = phase.rule == Rule::play ? std::nullopt : phase.condition;
    failed_for_all =
        phase.rule == Rule::play && !phase.condition ? std::optional(phase.value) : std::nullopt;
    span.last_round = ends_at_once ? 0 : next.entry.high - 1;
    span.most_plays = next.most_plays_on_entry;
    table.phases.push_back(std::exchange(span, next));
  }
  return table;
}

}  // namespace banditcheck
