#include <banditcheck/checks/conformance/bounds/box_values.hpp>

#include <banditcheck/checks/decisions/exact_steps.hpp>

#include <algorithm>
#include <utility>

namespace banditcheck {
namespace {

Interval or_anything(double low, double high) {
  return {std::isnan(low) ? any_number.low : low, std::isnan(high) ? any_number.high : high};
}

Interval times(double factor, Interval range) {
  if (factor == 0) return {0, 0};
  return factor > 0 ? Interval{factor * range.low, factor * range.high}
                    : Interval{factor * range.high, factor * range.low};
}

Interval plus(Interval a, Interval b) { return or_anything(a.low + b.low, a.high + b.high); }

/// Only where the operation has a value.
Interval applied(Op op, Interval a, Interval b, Interval c) {
  constexpr double tiny = std::numeric_limits<double>::min();
  if (op == Op::divide && b.low == 0 && b.high > 0) b.low = tiny;
  if (op == Op::log) a.low = std::max(a.low, tiny);
  const auto enclosure = [](Interval range) { return Enclosure{range.low, range.high}; };
  const Enclosure result = plain_step(op, enclosure(a), enclosure(b), enclosure(c));
  const Interval range = or_anything(result.low, result.high);
  if (op == Op::kl_upper || op == Op::beta_quantile || op == Op::beta_upper_quantile)
    return {std::max(0.0, range.low), std::min(1.0, range.high)};
  const bool is_never_negative =
      op == Op::sqrt || op == Op::kl || op == Op::exp ||
      ((op == Op::multiply || op == Op::divide) && a.low >= 0 && b.low >= 0) ||
      (op == Op::power && a.low >= 0);
  return {is_never_negative ? std::max(0.0, range.low) : range.low, range.high};
}

double finite_size(Interval range) {
  return std::max(std::isinf(range.low) ? 0 : std::abs(range.low),
                  std::isinf(range.high) ? 0 : std::abs(range.high));
}

}  // namespace

Box during(const Box& sizes, Interval rounds, double least_plays, bool is_tallied) {
  Box box{sizes.actions, sizes.contexts, sizes.horizon, rounds};
  box.least_plays = least_plays;
  box.is_tallied = is_tallied ? 1 : 0;
  box.plays = {least_plays,
               std::max(least_plays, rounds.high - 1 + box.is_tallied - box.plays_of_others())};
  return box;
}

BoxValues::BoxValues(const Graph& graph, const Box& box, const Invariants& invariants)
    : graph_(graph),
      box_(box),
      invariants_(invariants),
      done_{(invariants.lateness.is_late() ? 0 : box.round.low - 1) + box.is_tallied,
            box.round.high - 1 + box.is_tallied},
      forms_(2 * graph.size()) {}

BoxValues::Form BoxValues::unknown(Interval range, bool is_per_context) {
  if (range.low == range.high && std::isfinite(range.low)) return {range, range.low};
  unknowns_.push_back({range, is_per_context});
  return {range, 0, {{unknowns_.size() - 1, 1}}};
}

Interval BoxValues::span_of(const Form& form) const {
  Interval span{form.constant, form.constant};
  for (const auto& [number, multiple] : form.multiples)
    span = plus(span, times(multiple, unknowns_[number].range));
  return span;
}

/// a + factor·b.
BoxValues::Form BoxValues::sum(const Form& a, double factor, const Form& b) const {
  Form form{plus(a.range, times(factor, b.range)), a.constant + factor * b.constant, a.multiples};
  for (const auto& [number, multiple] : b.multiples) form.multiples[number] += factor * multiple;
  const auto narrow = [&form](Interval span) {
    const Interval both{std::max(form.range.low, span.low), std::min(form.range.high, span.high)};
    if (both.low <= both.high) form.range = both;
  };
  narrow(span_of(form));
  for (const auto& [lower, upper] : ordered_) {
    if (!form.multiples.contains(lower) || !form.multiples.contains(upper)) continue;
    // It is a multiple of their difference, whose sign is known, and a rest.
    Form rest = form;
    const double multiple = std::exchange(rest.multiples[upper], 0);
    rest.multiples[lower] += multiple;
    narrow(plus(span_of(rest), times(multiple, {0, any_number.high})));
  }
  return form;
}

const BoxValues::Form& BoxValues::of(NodeId id, Whose whose) {
  if (!graph_[id].shape.per_action) whose = Whose::own;
  std::optional<Form>& form = forms_[2 * std::size_t{id} + static_cast<std::size_t>(whose)];
  if (form) return *form;
  Form found = compute(id, whose);
  if (graph_[id].is_whole)
    found.range = {std::ceil(found.range.low - 1e-9), std::floor(found.range.high + 1e-9)};
  return form.emplace(std::move(found));
}

Interval BoxValues::plays_of(Whose whose) const {
  return whose == Whose::own
             ? box_.plays
             : Interval{box_.least_plays,
                        std::max(box_.least_plays,
                                 std::min(box_.most_plays, done_.high - box_.plays_of_others()))};
}

Interval BoxValues::range_of_state(std::size_t slot, Interval plays, double most_idle) const {
  Interval range = invariants_.slots[slot];
  const auto& lately = invariants_.lately_played;
  const double row = std::max(1.0, std::min(most_idle, done_.high)) - 1;
  if (plays.high == 0 && !invariants_.unplayed.empty()) range = invariants_.unplayed[slot];
  // An update reads the state from before the play that its tallies include.
  if (plays.low > box_.is_tallied && lately && row < static_cast<double>(lately->size()))
    range = (*lately)[static_cast<std::size_t>(row)][slot];
  if (const auto found = invariants_.climbs.find(slot); found != invariants_.climbs.end()) {
    const auto [start, if_played, if_idle] = found->second;
    const double climbed =
        std::min(std::max(if_played, if_idle) * done_.high,
                 if_played * plays.high + if_idle * std::max(0.0, done_.high - plays.low));
    range.high = std::max(range.low, std::min(range.high, start + climbed));
  }
  return range;
}

/// `plays` are those of the action or the context that it belongs to.
Interval BoxValues::range_of_tally(Input input, Interval plays) {
  const Reads reads{input};
  if (reads.window()) {
    const Interval length = range_of(invariants_.window.value_or(0));
    // At worst, all that has left the window was this action's.
    const double forgotten = std::max(0.0, done_.high - length.low);
    const double most = std::min(plays.high, length.high);
    plays = {std::min(most, std::max(0.0, plays.low - forgotten)), most};
  }
  if (input == Input::recent_count) return plays;
  const auto [least, most] = invariants_.range_of_mean(plays);
  if (reads.any_of({Input::mean, Input::context_mean, Input::recent_mean})) return {least, most};
  if (reads.variances()) return {0, plays.high < 2 ? 0 : (most - least) * (most - least) / 4};
  return {least * (least < 0 ? plays.high : plays.low), most * (most < 0 ? plays.low : plays.high)};
}

Interval BoxValues::range_of_input(const GraphNode& node, Whose whose) {
  const Interval plays = plays_of(whose);
  const bool has_one_context = box_.contexts.high == 1;
  switch (node.input) {
    case Input::actions:
      return box_.actions;
    case Input::contexts:
      return box_.contexts;
    case Input::horizon:
      return box_.horizon;
    case Input::infinity:
      return {any_number.high, any_number.high};
    case Input::round:
      return {invariants_.lateness.is_late() && box_.is_tallied > 0 ? 1 : box_.round.low,
              box_.round.high};
    case Input::learned:
      return {0, done_.high};
    case Input::pending:
      return {0,
              std::min(box_.round.high - 1, invariants_.lateness.delay
                                                ? any_number.high
                                                : static_cast<double>(invariants_.lateness.lag()))};
    case Input::features:
      return invariants_.features;
    case Input::ridge_mean:
    case Input::shared_mean:
      return (node.input == Input::ridge_mean ? plays : done_).high == 0 ? Interval{0, 0}
                                                                         : any_number;
    case Input::ridge_variance:
    case Input::shared_variance:
      // No feature is above 1 in size.
      return {0, invariants_.features.high /
                     std::max(1e-12, range_of(invariants_.ridge.value_or(0)).low)};
    case Input::reward:
      return {invariants_.rewards.low, invariants_.rewards.high};
    case Input::action:
      return {0, box_.actions.high - 1};
    case Input::context:
      return {0, box_.contexts.high - 1};
    case Input::guess:
      return {has_one_context ? 1 : invariants_.least_guess, 1};
    case Input::frequency:
      return {has_one_context && plays.low > 0 ? 1.0 : 0.0, std::min(1.0, plays.high)};
    case Input::total:
    case Input::mean:
    case Input::variance:
    case Input::recent_count:
    case Input::recent_total:
    case Input::recent_mean:
      return range_of_tally(node.input, plays);
    case Input::context_total:
    case Input::context_mean:
    case Input::context_variance:
      return range_of_tally(node.input, {0, done_.high});
    case Input::context_count:
      return {has_one_context ? done_.low : 0, done_.high};
    case Input::frozen:
      return invariants_.slots[node.slot];
    case Input::state:
      return range_of_state(node.slot, plays, whose == Whose::own ? box_.most_idle : done_.high);
    default:
      return {0, 1};
  }
}

const BoxValues::Form& BoxValues::own_mean() {
  if (own_mean_) return *own_mean_;
  const auto [least, most] = invariants_.range_of_mean(box_.plays);
  return own_mean_.emplace(
      unknown({std::clamp(box_.mean.low, least, most), std::clamp(box_.mean.high, least, most)}));
}

const BoxValues::Form& BoxValues::count(Whose whose) {
  std::optional<Form>& form = counts_.at(static_cast<std::size_t>(whose));
  return form ? *form : form.emplace(unknown(plays_of(whose)));
}

BoxValues::Form BoxValues::of_state(const GraphNode& node, Whose whose, Interval range) {
  Form form = unknown(range, node.shape.per_context);
  if (form.multiples.empty()) return form;
  states_[{whose, node.slot}] = form.multiples.begin()->first;
  for (const auto& [lower, upper] : invariants_.ordered) {
    if ((lower == node.slot || upper == node.slot) && states_.contains({whose, lower}) &&
        states_.contains({whose, upper}))
      ordered_.emplace_back(states_[{whose, lower}], states_[{whose, upper}]);
  }
  return form;
}

BoxValues::Form BoxValues::of_input(NodeId id, Whose whose) {
  const GraphNode& node = graph_[id];
  const auto cut_to = [](Interval range, Interval limits) {
    return Interval{std::clamp(range.low, limits.low, limits.high),
                    std::clamp(range.high, limits.low, limits.high)};
  };
  if (node.input == Input::count) return count(whose);
  Interval range = range_of_input(node, whose);
  const bool is_own = whose == Whose::own;
  if (const auto narrowed = box_.narrowed.find(id); is_own && narrowed != box_.narrowed.end())
    range = cut_to(narrowed->second, range);
  if (node.input == Input::state) return of_state(node, whose, range);
  if (is_own && node.input == Input::mean) return own_mean();
  const Interval mean = own_mean().range;
  if (!invariants_.rewards.is_unit()) {
    if (is_own && node.input == Input::total)
      range = cut_to(applied(Op::multiply, plays_of(whose), mean, mean), range);
    return unknown(range, node.shape.per_context);
  }
  Form form;
  if (is_own && node.input == Input::variance) {
    // Rewards are at most 1, so it is at most mean·(1 − mean).
    range.high = std::max(range.low, std::min(range.high, mean.high * (1 - mean.low)));
    form =
        sum(own_mean(), -1,
            unknown({std::max(mean.low * mean.low, mean.low - range.high), mean.high - range.low}));
  } else if (node.input == Input::context_mean && box_.contexts.high == 1) {
    // The action's rewards are part of the one context's mean, which limits how far the two part.
    const double others_share = 1 - box_.plays.low / std::max(1.0, done_.high);
    form = sum(own_mean(), 1, unknown({-others_share, others_share}));
  } else if (node.input == Input::total) {
    const Interval plays = plays_of(whose);
    if (is_own) range = cut_to({plays.low * mean.low, plays.high * mean.high}, range);
    form = sum(count(whose), -1,
               unknown({std::max(0.0, plays.low - range.high), plays.high - range.low}));
  } else {
    return unknown(range, node.shape.per_context);
  }
  form.range = range;
  return form;
}

Interval BoxValues::margin_of(NodeId id, Whose whose) {
  const Form& first = of(graph_[id].operands[0], whose);
  const Form& second = of(graph_[id].operands[1], whose);
  const double rounding = graph_.is_sharp(graph_[id]) ? 0
                                                      : 1e-13 * std::min(finite_size(first.range),
                                                                         finite_size(second.range));
  const auto snapped = [rounding](double end) { return std::abs(end) <= rounding ? 0 : end; };
  const Interval margin = sum(second, -1, first).range;
  return {snapped(margin.low), snapped(margin.high)};
}

double BoxValues::most_above(NodeId id, NodeId other) {
  const GraphNode& node = graph_[id];
  const auto [a, b, c] = node.operands;
  if (node.op == Op::choose)
    return std::max(most_above(may_hold(a) ? b : c, other), most_above(may_fail(a) ? c : b, other));
  if (node.op == Op::max) return std::max(most_above(a, other), most_above(b, other));
  const double most = sum(of(id, Whose::own), -1, of(other, Whose::own)).range.high;
  if (node.op != Op::add || graph_[a].op != Op::choose) return most;
  return std::min(most, most_above(a, other) + range_of(b).high);
}

Interval BoxValues::origins(NodeId id, NodeId input, Interval reached) {
  const Form& origin = of(input, Whose::own);
  const Form& value = of(id, Whose::own);
  if (origin.multiples.size() != 1) return origin.range;
  const auto slope = value.multiples.find(origin.multiples.begin()->first);
  if (slope == value.multiples.end() || slope->second == 0) return origin.range;
  const Interval rest = sum(value, -slope->second, origin).range;
  return times(1 / slope->second, plus(reached, times(-1, rest)));
}

bool BoxValues::may_hold(NodeId id, Whose whose) { return range_of(id, whose) != Interval{0, 0}; }

BoxValues::Form BoxValues::of_comparison(NodeId id, Whose whose) {
  const auto [low, high] = margin_of(id, whose);
  const Enclosure truth = apply(graph_[id].op, Enclosure{0, 0}, {low, high}, {});
  const auto assumed = box_.narrowed.find(id);
  if (whose == Whose::own && assumed != box_.narrowed.end() && truth.low != truth.high)
    return unknown(assumed->second);
  return unknown({truth.low, truth.high}, graph_[id].shape.per_context);
}

/// The value that a step leads towards, if it is a share from 0 to 1 of (that value − `from`).
std::optional<NodeId> BoxValues::goal_of_step(NodeId step, NodeId from, Whose whose) {
  const auto is_within = [&](NodeId id, double low, double high) {
    return range_of(id, whose).low >= low && range_of(id, whose).high <= high;
  };
  const Op op = graph_[step].op;
  const auto [a, b, c] = graph_[step].operands;
  if (op == Op::subtract && b == from) return a;
  if (op == Op::divide && is_within(b, 1, any_number.high)) return goal_of_step(a, from, whose);
  if (op != Op::multiply) return {};
  if (is_within(a, 0, 1)) return goal_of_step(b, from, whose);
  return is_within(b, 0, 1) ? goal_of_step(a, from, whose) : std::nullopt;
}

/// A step that goes part of the way, as that of a running mean does, ends between the two ends.
BoxValues::Form BoxValues::of_sum(const GraphNode& node, Whose whose) {
  const auto [from, step, unused] = node.operands;
  Form form = sum(of(from, whose), 1, of(step, whose));
  if (const auto goal = goal_of_step(step, from, whose)) {
    const Interval ends = hull(range_of(from, whose), range_of(*goal, whose));
    form.range = {std::clamp(form.range.low, ends.low, ends.high),
                  std::clamp(form.range.high, ends.low, ends.high)};
  }
  return form;
}

BoxValues::Form BoxValues::of_choice(const GraphNode& node, Whose whose) {
  const auto [condition, then, otherwise] = node.operands;
  if (!may_fail(condition, whose)) return of(then, whose);
  if (!may_hold(condition, whose)) return of(otherwise, whose);
  return unknown(hull(range_of(then, whose), range_of(otherwise, whose)), node.shape.per_context);
}

/// A part of a whole, such as total/n, is at most 1.
BoxValues::Form BoxValues::of_quotient(const GraphNode& node, Whose whose) {
  const Form& part = of(node.operands[0], whose);
  const Form& whole = of(node.operands[1], whose);
  Interval range = applied(Op::divide, part.range, whole.range, part.range);
  if (whole.range.low > 0 && sum(part, -1, whole).range.high <= 0)
    range = {std::min(range.low, 1.0), std::min(range.high, 1.0)};
  return unknown(range, node.shape.per_context);
}

BoxValues::Form BoxValues::over_actions(const GraphNode& node) {
  const Interval any = range_of(node.operands[0], Whose::any);
  if (node.fold == Op::add)
    return unknown(applied(Op::multiply, box_.actions, any, any), node.shape.per_context);
  const Form& own = of(node.operands[0], Whose::own);
  const bool is_max = node.fold == Op::max;
  Interval beyond =
      is_max ? or_anything(0, any.high - own.range.low) : or_anything(any.low - own.range.high, 0);
  const GraphNode& operand = graph_[node.operands[0]];
  const bool is_of_counts = operand.op == Op::input && operand.input == Input::count;
  if (!is_max && is_of_counts)
    beyond = {std::min(-box_.lead.low, std::max(beyond.low, -box_.lead.high)), -box_.lead.low};
  Form form = sum(own, 1, unknown(beyond, node.shape.per_context));
  form.range = is_max ? Interval{own.range.low, std::max(own.range.high, any.high)}
                      : Interval{std::min(own.range.low, any.low), own.range.high};
  // The counts add up to the rounds.
  if (is_of_counts && is_max)
    form.range.low = std::clamp(done_.low / box_.actions.high, form.range.low, form.range.high);
  if (is_of_counts && !is_max)
    form.range.high = std::clamp(done_.high / box_.actions.low, form.range.low, form.range.high);
  return form;
}

bool BoxValues::is_law(NodeId id, Whose whose) {
  const GraphNode& node = graph_[id];
  if (node.op == Op::choose)
    return !graph_[node.operands[0]].shape.per_context && is_law(node.operands[1], whose) &&
           is_law(node.operands[2], whose);
  return node.op == Op::input && (node.input == Input::guess ||
                                  (node.input == Input::frequency && plays_of(whose).low > 0) ||
                                  (node.input == Input::frozen && invariants_.is_law[node.slot]));
}

/// An average is linear, and lies within the range of what it averages.
BoxValues::Form BoxValues::average(NodeId law, NodeId term, Whose whose) {
  const Form& each = of(term, whose);
  Form form{each.range, each.constant};
  for (const auto& [number, multiple] : each.multiples) {
    std::size_t averaged = number;
    if (unknowns_[number].is_per_context) {
      const auto [entry, is_new] = averages_.try_emplace({law, whose, number}, unknowns_.size());
      if (is_new) unknowns_.push_back({unknowns_[number].range, false});
      averaged = entry->second;
    }
    form.multiples[averaged] += multiple;
  }
  return form;
}

BoxValues::Form BoxValues::sum_over_contexts(NodeId term, Whose whose) {
  const GraphNode& node = graph_[term];
  const NodeId a = node.operands[0];
  const NodeId b = node.operands[1];
  if (box_.contexts.high == 1) return of(term, whose);
  if (is_law(term, whose)) return unknown({1, 1});
  if (node.op == Op::multiply && is_law(a, whose)) return average(a, b, whose);
  if (node.op == Op::multiply && is_law(b, whose)) return average(b, a, whose);
  Interval range = applied(Op::multiply, box_.contexts, range_of(term, whose), box_.contexts);
  const GraphNode& inner = graph_[a];
  // No two laws are more than 2 apart.
  if (node.op == Op::abs && inner.op == Op::subtract && is_law(inner.operands[0], whose) &&
      is_law(inner.operands[1], whose))
    range.high = std::min(range.high, 2.0);
  return unknown(range);
}

BoxValues::Form BoxValues::compute(NodeId id, Whose whose) {
  const GraphNode& node = graph_[id];
  const auto operand = [&](std::size_t place) -> const Form& {
    return of(node.operands.at(place), whose);
  };
  const auto is_number = [](const Form& form) {
    return form.range.low == form.range.high && std::isfinite(form.range.low);
  };
  const Form zero{{0, 0}};
  if (node.op == Op::number) return unknown({node.rounded, node.rounded});
  if (node.op == Op::input) return of_input(id, whose);
  if (node.op == Op::draw_gamma) return unknown({0, any_number.high}, node.shape.per_context);
  if (is_draw(node.op))
    return unknown(
        node.op == Op::draw_normal || node.op == Op::draw_noise ? any_number : Interval{0, 1},
        node.shape.per_context);
  if (is_comparison(node.op)) return of_comparison(id, whose);
  switch (node.op) {
    case Op::add:
      return of_sum(node, whose);
    case Op::subtract:
      return sum(operand(0), -1, operand(1));
    case Op::multiply:
      if (is_number(operand(0))) return sum(zero, operand(0).range.low, operand(1));
      if (is_number(operand(1))) return sum(zero, operand(1).range.low, operand(0));
      break;
    case Op::divide:
      return of_quotient(node, whose);
    case Op::choose:
      return of_choice(node, whose);
    case Op::min:
    case Op::max:
      if (const Interval margin = margin_of(id, whose); margin.low >= 0 || margin.high <= 0)
        return operand((margin.low >= 0) == (node.op == Op::min) ? 0 : 1);
      break;
    case Op::over_actions:
      return over_actions(node);
    case Op::over_contexts:
      return node.fold == Op::add ? sum_over_contexts(node.operands[0], whose)
                                  : unknown(operand(0).range);
    default:
      break;
  }
  return unknown(applied(node.op, operand(0).range, operand(1).range, operand(2).range),
                 node.shape.per_context);
}

}  // namespace banditcheck
