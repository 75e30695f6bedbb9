#include <banditcheck/checks/conformance/bounds/lasting_failure.hpp>
#include <banditcheck/checks/conformance/bounds/reach.hpp>

#include <banditcheck/checks/conformance/bounds/overdue.hpp>
#include <banditcheck/checks/conformance/bounds/state_bounds.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
#include <set>

namespace banditcheck {
namespace {

using Whose = BoxValues::Whose;

Interval interval_of(Range range) {
  return {static_cast<double>(range.low), static_cast<double>(range.high)};
}

/// Whether, past the conditions that guard it, a formula may depend on the target node of the box's
/// own action.
class GuardWalker {
 public:
  GuardWalker(const Graph& graph, BoxValues& values, NodeId target)
      : graph_(graph), values_(values), target_(target) {}

  bool may_need(NodeId id, Whose whose) {
    if (id < target_ || !visited_.emplace(id, whose).second) return false;
    if (id == target_) return whose == Whose::own || !graph_[id].shape.per_action;
    const GraphNode& node = graph_[id];
    const auto [a, b, c] = node.operands;
    if (node.op == Op::over_actions) return may_need(a, Whose::own) || may_need(a, Whose::any);
    if (node.op == Op::choose)
      return may_need(a, whose) || (values_.may_hold(a, whose) && may_need(b, whose)) ||
             (values_.may_fail(a, whose) && may_need(c, whose));
    return node.arity > 0 && (may_need(a, whose) || may_need(b, whose) || may_need(c, whose));
  }

 private:
  const Graph& graph_;
  BoxValues& values_;
  NodeId target_;
  std::set<std::pair<NodeId, Whose>> visited_;
};

bool may_be_on_side(const Branch& branch, const Graph& graph, BoxValues& values) {
  switch (branch.kind) {
    case Branch::Kind::holds:
    case Branch::Kind::explores:
      return values.may_hold(branch.node);
    case Branch::Kind::fails:
      return values.may_fail(branch.node);
    case Branch::Kind::takes_first:
    case Branch::Kind::takes_second: {
      const Interval margin = values.margin_of(branch.node);
      const bool wants_first_lower =
          (branch.kind == Branch::Kind::takes_first) == (graph[branch.node].op == Op::min);
      return wants_first_lower ? margin.high > 0 : margin.low < 0;
    }
    case Branch::Kind::follows_rule:
      return values.range_of(branch.node).low < 1;
    case Branch::Kind::phase:
    case Branch::Kind::forgets:
      break;
  }
  return true;
}

std::vector<NodeId> inputs_bearing_on(const CompiledPolicy& policy, const Branch& branch,
                                      std::size_t phase) {
  const Graph& graph = policy.graph;
  std::vector<NodeId> roots = policy.roots_of(phase, Stage::condition);
  if (branch.kind != Branch::Kind::phase) {
    roots.push_back(branch.node);
  } else if (phase > 0) {
    std::ranges::copy(policy.roots_of(phase - 1, Stage::condition), std::back_inserter(roots));
  }
  for (const NodeId id : graph.closure(policy.roots_of(phase, branch.stage))) {
    if (graph[id].op == Op::choose && id > branch.node) roots.push_back(graph[id].operands[0]);
  }
  std::vector<NodeId> inputs = graph.closure(roots);
  std::erase_if(inputs, [&](NodeId id) {
    const bool is_guard = is_comparison(graph[id].op) && graph[id].shape.per_action &&
                          !graph[id].is_random && id != branch.node;
    return graph[id].op != Op::input && !is_guard;
  });
  return inputs;
}

/// The last round in which that stage of a phase is computed.
double last_round_of(Stage stage, const PhaseSpan& span) {
  if (stage == Stage::start || stage == Stage::freeze) return span.entry.high;
  // A condition is also computed in the round that finds the phase over.
  return stage == Stage::condition ? std::max(span.entry.high, span.last_round + 1)
                                   : span.last_round;
}

/// Whole ranges are measured on the scale on which they are halved, and count for more.
double width_of(Interval range, bool is_whole) {
  const double length = range.high - range.low;
  return is_whole ? std::log1p(length / (1 + std::abs(range.low))) : std::min(1.0, length) / 16;
}

/// The number of actions ties rounds to plays, so where it is read and is small, it is settled
/// first.
double head_start_of_actions(const Box& box, Reads reads) {
  constexpr double few_actions = 64;
  return reads.any_of({Input::actions}) && box.actions.high <= few_actions ? any_number.high : 0;
}

/// Whole numbers are halved on a logarithmic scale. Absent if the range is too narrow.
std::optional<std::array<Interval, 2>> halves_of(Interval range, bool is_whole) {
  if (!std::isfinite(range.high - range.low) || range.high - range.low < (is_whole ? 1 : 1.0 / 64))
    return {};
  const double mean = (range.low + range.high) / 2;
  if (!is_whole) return std::array{Interval{range.low, mean}, Interval{mean, range.high}};
  const double middle = std::min(
      range.high - 1,
      std::floor(range.low < 0 ? mean : std::sqrt((range.low + 1) * (range.high + 1)) - 1));
  return std::array{Interval{range.low, std::max(range.low, middle)},
                    Interval{std::max(range.low, middle) + 1, range.high}};
}

}  // namespace

ReachFinder::ReachFinder(const Terms& terms)
    : terms_(terms),
      policy_(*terms_.policy),
      domain_{interval_of(terms.domain.actions), interval_of(terms.domain.contexts),
              interval_of(terms.domain.horizon)},
      invariants_(bound_state(policy_, domain_, terms.domain)) {
  domain_.actions.low =
      std::max({2.0, domain_.actions.low, static_cast<double>(policy_.least_actions())});
  for (std::size_t number = 0; number < policy_.phases.size(); ++number) {
    const CompiledPhase& phase = policy_.phases[number];
    if (phase.rule == Rule::play && !phase.condition &&
        fails_for_good(policy_.graph, phase.value, terms.domain.rewards))
      spent_rules_.emplace(number, phase.value);
  }
}

const Timetable& ReachFinder::timetable_of(const Box& box) {
  const std::array key{box.actions.low,   box.actions.high, box.contexts.low,
                       box.contexts.high, box.horizon.low,  box.horizon.high};
  if (const auto known = timetables_.find(key); known != timetables_.end()) return known->second;
  budget_ -= 20;
  return timetables_[key] =
             find_timetable(policy_, {box.actions, box.contexts, box.horizon}, invariants_,
                            terms_.leniency.warm_start, terms_.tolerance());
}

bool ReachFinder::revives_a_rule(const Target& target, BoxValues& values) const {
  // A late update sees the clock of its move, which may be from an earlier phase.
  if (target.branch.stage == Stage::updates && policy_.lateness().is_late()) return false;
  return std::any_of(spent_rules_.begin(), spent_rules_.lower_bound(target.phase),
                     [&values](const auto& entry) { return !values.may_fail(entry.second); });
}

bool ReachFinder::may_reach(const Target& target, Box& box) {
  --budget_;
  const Branch& branch = target.branch;
  const Timetable& table = timetable_of(box);
  const PhaseSpan& span = table.phases[target.phase];
  const double last = last_round_of(branch.stage, span);
  box.least_plays = span.least_plays;
  box.most_plays = (branch.stage == Stage::freeze ? span.most_plays_on_entry : span.most_plays) +
                   static_cast<double>(terms_.leniency.warm_start);
  const bool was_played = std::ranges::any_of(box.narrowed, [this](const auto& entry) {
    return policy_.graph[entry.first].input == Input::played && entry.second.low > 0;
  });
  box.plays = {std::max({box.plays.low, span.least_plays + (was_played ? 1 : 0),
                         box.mean.contains(0) ? 0.0 : 1.0}),
               std::min(box.plays.high, box.most_plays)};
  box.round = {
      std::max({box.round.low, span.entry.low, static_cast<double>(terms_.leniency.warm_start) + 1,
                box.plays.low + box.plays_of_others() + 1 - box.is_tallied}),
      std::min({box.round.high, last, box.horizon.high - box.is_tallied})};
  const CompiledPhase& phase = policy_.phases[target.phase];
  const bool is_obeyed = phase.rule == Rule::maximise && !phase.explore &&
                         terms_.leniency.warm_start == 0 && !policy_.lateness().is_late();
  if (const double due = span.entry.high + box.actions.high;
      is_obeyed && box.is_tallied == 0 && box.round.high > due &&
      is_overdue(policy_, phase, box, table.invariants, span.entry.high, terms_.tolerance()))
    box.round.high = due;
  box.plays.high =
      std::min(box.plays.high, box.round.high - 1 + box.is_tallied - box.plays_of_others());
  if (box.round.low > box.round.high || box.plays.low > box.plays.high) return false;

  BoxValues values(policy_.graph, box, table.invariants);
  if (revives_a_rule(target, values)) return false;
  if (branch.stage == Stage::rule && ((phase.condition && !values.may_hold(*phase.condition)) ||
                                      (phase.rule == Rule::play && !values.may_hold(phase.value))))
    return false;
  if (branch.kind == Branch::Kind::forgets)
    return box.round.high - 1 > values.range_of(branch.node).low;
  // A phase ends at once only if its `while` fails, or its `play` rule does.
  if (span.last_round == 0 && phase.rule != Rule::play && branch.kind == Branch::Kind::holds &&
      branch.node == phase.condition && !policy_.graph[branch.node].shape.per_action)
    return false;
  if (branch.kind == Branch::Kind::phase) {
    // Its first round is the one in which the `while` before it fails, for some action.
    const CompiledPhase& before = policy_.phases[std::max<std::size_t>(1, target.phase) - 1];
    const bool is_judged_from_the_start = terms_.leniency.warm_start == 0;
    // That need not be the action which a `play` rule then asks for.
    const Whose failing = phase.rule == Rule::play ? Whose::any : Whose::own;
    return target.phase == 0 || before.rule == Rule::play || !before.condition ||
           !is_judged_from_the_start || values.may_fail(*before.condition, failing);
  }
  GuardWalker walker(policy_.graph, values, branch.node);
  return may_be_on_side(branch, policy_.graph, values) &&
         std::ranges::any_of(policy_.roots_of(target.phase, branch.stage), [&](NodeId root) {
           return walker.may_need(root, Whose::own) || walker.may_need(root, Whose::any);
         });
}

/// The widest come first.
std::vector<std::array<Box, 2>> ReachFinder::splits_of(const Target& target, const Box& box) {
  const Graph& graph = policy_.graph;
  std::multimap<double, std::array<Box, 2>, std::greater<>> splits;
  const auto add = [&](Interval range, bool is_whole, const auto& place_in, double head_start = 0) {
    const auto halves = halves_of(range, is_whole);
    if (!halves) return;
    std::array boxes{box, box};
    for (const std::size_t half : {0U, 1U}) place_in(boxes.at(half)) = halves->at(half);
    splits.emplace(head_start + width_of(range, is_whole), std::move(boxes));
  };
  Reads reads;
  for (const NodeId id : target.inputs) reads |= graph[id].reads;
  const bool has_history = target.phase > 0;
  if (has_history || policy_.reads.any_of({Input::actions, Input::action}))
    add(box.actions, true, std::mem_fn(&Box::actions), head_start_of_actions(box, reads));
  if (policy_.reads.contexts() || policy_.reads.any_of({Input::contexts}))
    add(box.contexts, true, std::mem_fn(&Box::contexts));
  if (reads.any_of({Input::horizon}) || (has_history && policy_.reads.any_of({Input::horizon})))
    add(box.horizon, true, std::mem_fn(&Box::horizon));
  if (reads.any_of({Input::round, Input::learned, Input::pending, Input::state}) ||
      reads.context_tallies() || reads.window() || target.branch.kind == Branch::Kind::forgets)
    add(box.round, true, std::mem_fn(&Box::round));
  if (reads.action_tallies() || reads.window()) add(box.plays, true, std::mem_fn(&Box::plays));
  if (reads.any_of({Input::mean})) add(box.mean, false, std::mem_fn(&Box::mean));
  BoxValues values(graph, box, timetable_of(box).invariants);
  for (const NodeId id : target.inputs) {
    const GraphNode& node = graph[id];
    if (node.is_constant() || node.shape.per_context ||
        (node.op == Op::input && node.reads.any_of({Input::round, Input::count, Input::mean})))
      continue;
    const bool is_binary = terms_.domain.binary_rewards && terms_.domain.rewards.is_unit() &&
                           node.reads.any_of({Input::reward, Input::total});
    add(values.range_of(id), node.is_whole || is_binary,
        [id](Box& half) -> Interval& { return half.narrowed[id]; });
  }
  const auto sorted = std::views::values(splits);
  return {sorted.begin(), sorted.end()};
}

// Branch and bound. A split that excludes a half is preferred, and low halves are tried first.
std::optional<Reach> ReachFinder::find(const Target& target) {
  budget_ = 150'000;
  std::vector open{
      during(domain_, {1, domain_.horizon.high}, 0, target.branch.stage == Stage::updates)};
  open.front().mean = invariants_.range_of_mean({0, 1});
  if (!may_reach(target, open.front())) return {};
  while (!open.empty()) {
    terms_.require_time();
    const Box box = std::move(open.back());
    open.pop_back();
    std::optional<std::vector<Box>> best;
    for (auto& [low, high] : splits_of(target, box)) {
      std::vector<Box> left;
      for (Box* half : {&high, &low}) {
        if (may_reach(target, *half)) left.push_back(std::move(*half));
      }
      if (!best || left.size() < best->size()) best = std::move(left);
      if (best->size() < 2) break;
    }
    if (!best || budget_ <= 0) {
      const auto least = [](double value) { return static_cast<Count>(value); };
      return Reach{least(box.actions.low), least(box.contexts.low),
                   least(std::max(box.horizon.low, box.round.low + box.is_tallied)),
                   least(box.round.low), least(box.plays.low)};
    }
    std::ranges::move(*best, std::back_inserter(open));
  }
  return {};
}

std::optional<Reach> ReachFinder::find(const Branch& branch) {
  if (terms_.domain.actions.high < 2) return {};
  for (std::size_t phase = 0; phase < policy_.phases.size(); ++phase) {
    if (!branch.belongs_to(policy_, phase, branch.stage)) continue;
    const Branch whole{Branch::Kind::phase, phase, Stage::rule, 0, ""};
    const bool needs_a_round = branch.kind != whole.kind &&
                               (branch.stage == Stage::rule || branch.stage == Stage::updates);
    if (needs_a_round && !find({whole, phase, inputs_bearing_on(policy_, whole, phase)})) continue;
    if (const auto reach = find({branch, phase, inputs_bearing_on(policy_, branch, phase)}))
      return reach;
  }
  return {};
}

std::string describe(const Reach& reach) {
  return fmt::format(
      "bounds allow it from round {}{}, with K = {}, Z = {} and T = {}", with_commas(reach.round),
      reach.plays > 1 ? fmt::format(" and {} plays of one action", with_commas(reach.plays)) : "",
      reach.actions, reach.contexts, with_commas(reach.horizon));
}

}  // namespace banditcheck
