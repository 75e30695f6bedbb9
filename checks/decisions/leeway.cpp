#include <banditcheck/checks/decisions/leeway.hpp>

#include <banditcheck/checks/decisions/exact_steps.hpp>

#include <bit>

namespace banditcheck {
namespace {

Enclosure give_or_take(double value, double error) {
  return std::isinf(value) ? Enclosure::point(value) : Enclosure{value - error, value + error};
}

double width_of(Enclosure range) { return range.low == range.high ? 0 : range.high - range.low; }

}  // namespace

void InputErrors::note_reward(double reward) {
  has_fine_rewards = has_fine_rewards && is_on_fine_grid(reward) && std::abs(reward) < 0x1p32;
  if (has_fine_rewards) reward_bits |= static_cast<std::uint64_t>(std::abs(reward) * 0x1p30);
}

bool InputErrors::has_exact_sum(double count, RewardRange range) const {
  const auto grain = static_cast<double>(reward_bits & -reward_bits);
  return has_fine_rewards && (grain == 0 || count * range.largest_size() < grain * 0x1p22);
}

double InputErrors::widest_in(const FloatRun& run) const {
  const RoundedFacts& facts = run.memory().facts;
  const double own =
      run.policy().ridge ? std::max(widest, facts.regressions.widest_drift()) : widest;
  if (facts.rewards.is_unit()) return own;
  const double size = facts.rewards.largest_size();
  const double roundings =
      static_cast<double>(facts.rounds) * (run.policy().reads.variances() ? size : 1);
  return std::max(own, size * (2e-9 + roundings * 0x1p-52));
}

Leeway::Leeway(FloatRun& run, Stage stage, const InputErrors& errors, double tolerance,
               bool is_one_step)
    : run_(run),
      graph_(run.policy().graph),
      values_(run.machine(stage)),
      errors_(errors),
      widest_error_(errors.widest_in(run)),
      tolerance_(tolerance),
      is_one_step_(is_one_step) {}

Enclosure Leeway::of(Cell cell) {
  const GraphNode& node = graph_[cell.node];
  if (!node.shape.per_action) cell.action = 0;
  if (!node.shape.per_context) cell.context = 0;
  if (node.op == Op::input) return of_input(cell);
  if (node.op == Op::number) {
    const bool is_held = node.is_whole ? std::abs(node.rounded) < 0x1p53
                                       : node.rounded != 0 && is_on_fine_grid(node.rounded);
    return is_held ? Enclosure::point(node.rounded) : Enclosure::near(node.rounded, 1);
  }
  const std::size_t key =
      (cell.node * run_.setup().actions + cell.action) * run_.setup().contexts + cell.context;
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  const Enclosure range = compute(cell);
  return known_[key] = range;
}

Enclosure Leeway::of_tally(const Cell& cell) const {
  const GraphNode& node = graph_[cell.node];
  const RoundedFacts& facts = run_.memory().facts;
  const RoundedTally& tally =
      node.shape.per_context ? facts.contexts[cell.context] : facts.actions[cell.action];
  const double value = value_of(cell);
  const bool is_total = node.reads.any_of({Input::total, Input::context_total});
  const bool has_exact_sum = errors_.has_exact_sum(tally.count, facts.rewards);
  const bool is_signed = facts.rewards.low < 0;
  // However a mean is kept, it is exact over one reward, over two, and over all ones.
  const bool has_exact_mean = tally.count <= (node.reads.variances() ? 1 : 2) ||
                              (facts.rewards.is_unit() && tally.total == tally.count);
  if ((is_signed ? tally.count : tally.total) == 0 ||
      (has_exact_sum && (is_total || has_exact_mean)))
    return Enclosure::point(value);
  // A variance may be found as E[x²] − mean², and so errs as much as those do.
  // Rewards of both signs cancel, and their roundings do not.
  const double scale = is_signed ? facts.rewards.largest_size() : tally.mean;
  const double size =
      node.reads.variances() ? value + scale * scale : scale * (is_total ? tally.count : 1);
  const double error = size * (tally.count + 16) * 0x1p-52;
  return {is_signed && !node.reads.variances() ? value - error : std::max(0.0, value - error),
          value + error};
}

// Code may add the window up afresh, or add each reward as it comes and take it off as it leaves.
Enclosure Leeway::of_recent(const Cell& cell) const {
  const RoundedFacts& facts = run_.memory().facts;
  const RoundedTally& tally = facts.recent[cell.action];
  const double plays = facts.actions[cell.action].count;
  const double value = value_of(cell);
  const bool is_total = graph_[cell.node].input == Input::recent_total;
  if (plays == 0 || (!is_total && tally.count == 0)) return Enclosure::point(value);
  const double most = std::min(plays, static_cast<double>(run_.memory().window.length() + 1));
  if (errors_.has_exact_sum(most, facts.rewards))
    return is_total || tally.count <= 2 ? Enclosure::point(value)
                                        : Enclosure::near(value, tally.count + 16);
  const double error = most * facts.rewards.largest_size() * (plays + 16) * 0x1p-52;
  return give_or_take(value, is_total ? error : error / tally.count);
}

Enclosure Leeway::of_input(const Cell& cell) const {
  const GraphNode& node = graph_[cell.node];
  const double value = value_of(cell);
  switch (node.input) {
    case Input::frozen:
    case Input::state: {
      const std::size_t columns = node.shape.per_context ? run_.setup().contexts : 1;
      const double radius = errors_.radii[node.slot][cell.action * columns + cell.context];
      return give_or_take(value, is_one_step_ && radius > 0 ? std::abs(value) * 0x1p-52 +
                                                                  std::numeric_limits<double>::min()
                                                            : radius);
    }
    case Input::reward:
    case Input::guess:
    case Input::frequency:
      return is_on_fine_grid(value) ? Enclosure::point(value) : Enclosure::near(value, 1);
    case Input::probability:
      return run_.was_weighted()
                 ? give_or_take(value, value * (0x1p-48 + (is_one_step_ ? 0 : 16 * widest_error_)))
                 : Enclosure::point(value);
    case Input::recent_total:
    case Input::recent_mean:
      return of_recent(cell);
    case Input::ridge_mean:
    case Input::shared_mean:
      return give_or_take(value, run_.memory().facts.regressions.drift(node.input, cell.action));
    case Input::ridge_variance:
    case Input::shared_variance:
      return overlap(
          give_or_take(value, run_.memory().facts.regressions.drift(node.input, cell.action)),
          {0, HUGE_VAL});
    default:
      return node.is_whole || node.is_constant() ? Enclosure::point(value) : of_tally(cell);
  }
}

Enclosure Leeway::of_choice(const Cell& cell) {
  const Enclosure condition = of(operand(cell, 0));
  if (condition.is_true() || condition.is_false())
    return of(operand(cell, condition.is_true() ? 1 : 2));
  // A condition may guard a formula that has no value on one side of it.
  const Enclosure then = of(operand(cell, 1));
  const Enclosure otherwise = of(operand(cell, 2));
  if (!graph_[cell.node].is_random && std::isnan(value_of(operand(cell, 1)))) return otherwise;
  if (!graph_[cell.node].is_random && std::isnan(value_of(operand(cell, 2)))) return then;
  return hull(then, otherwise);
}

Enclosure Leeway::of_reduction(const Cell& cell) {
  const GraphNode& node = graph_[cell.node];
  const bool over_actions = node.op == Op::over_actions;
  const auto term = [&](std::size_t i) {
    return of({node.operands[0], over_actions ? i : cell.action, over_actions ? cell.context : i});
  };
  Enclosure range = term(0);
  for (std::size_t i = 1; i < (over_actions ? run_.setup().actions : run_.setup().contexts); ++i)
    range = plain_step(node.fold, range, term(i), range);
  return range;
}

Enclosure Leeway::compute(const Cell& cell) {
  const GraphNode& node = graph_[cell.node];
  if (node.op == Op::draw_normal || node.op == Op::draw_noise) return {-1e100, 1e100};
  if (node.op == Op::draw_gamma) return {0, 1e100};
  if (is_draw(node.op)) return {0, 1};
  if (node.op == Op::choose) return of_choice(cell);
  if (is_reduction(node.op)) return of_reduction(cell);
  if (graph_.is_soft_decision(node)) {
    const bool is_pinned = std::ranges::count(run_.pins(), cell, &Pin::cell) > 0;
    return is_pinned || !may_be_close(cell) ? Enclosure::point(value_of(cell)) : sides_of(cell);
  }
  if (node.op == Op::subtract && !node.is_random && value_of(cell) == 0 &&
      origin_of(operand(cell, 0)) == origin_of(operand(cell, 1)))
    return {0, 0};
  const Enclosure range =
      plain_step(node.op, of(operand(cell, 0)), of(operand(cell, 1)), of(operand(cell, 2)));
  const bool is_fragile =
      range.low == range.high && !node.is_random && !survives_regrouping(graph_, values_, cell);
  return is_fragile ? Enclosure::near(range.low, 2) : range;
}

/// The cells that a least or a greatest is taken of. None for any other.
std::vector<Cell> Leeway::rivals_in(const Cell& cell) const {
  const GraphNode& node = graph_[cell.node];
  if (node.op == Op::min || node.op == Op::max) return {operand(cell, 0), operand(cell, 1)};
  if (!is_reduction(node.op) || node.fold == Op::add) return {};
  const bool over_actions = node.op == Op::over_actions;
  std::vector<Cell> rivals(over_actions ? run_.setup().actions : run_.setup().contexts);
  for (std::size_t i = 0; i < rivals.size(); ++i)
    rivals[i] = {node.operands[0], over_actions ? i : cell.action, over_actions ? cell.context : i};
  return rivals;
}

/// The cell that this one is surely a copy of, as `max_a(mean)` is of a clear leader's mean.
Cell Leeway::origin_of(const Cell& cell) {
  const GraphNode& node = graph_[cell.node];
  if (node.op == Op::choose) {
    const Enclosure condition = of(operand(cell, 0));
    if (condition.is_true() || condition.is_false())
      return origin_of(operand(cell, condition.is_true() ? 1 : 2));
  }
  std::vector<Cell> rivals = rivals_in(cell);
  if (!rivals.empty()) {
    const Enclosure own = of(cell);
    const double reach = reach_of(width_of(own));
    std::erase_if(rivals, [&](const Cell& rival) {
      if (std::abs(value_of(rival) - value_of(cell)) > 1e-3 + reach) return true;
      const Enclosure range = of(rival);
      return range.high < own.low - reach || range.low > own.high + reach;
    });
  }
  if (rivals.size() == 1) return origin_of(rivals.front());
  return {cell.node, node.shape.per_action ? cell.action : 0,
          node.shape.per_context ? cell.context : 0};
}

/// As a reward and a written number are. Equal ones are then equal in any program.
bool Leeway::is_rounded_once(NodeId id) const {
  const GraphNode& node = graph_[id];
  if (node.op == Op::divide)
    return graph_[node.operands[0]].op == Op::number && graph_.is_sharp(node);
  return node.op == Op::number ||
         (node.op == Op::input && node.reads.any_of({Input::reward, Input::guess}));
}

/// How far past its range a number is taken to stray. The tolerance stands for coarser arithmetic,
/// which is coarse in proportion: it leaves exact numbers exact, and tiny ones apart from 0.
double Leeway::reach_of(double width) const {
  return 2 * width + tolerance_ * std::min(1.0, width * 0x1p60);
}

bool Leeway::may_be_close(const Cell& decision) const {
  const double left = value_of(operand(decision, 0));
  const double right =
      is_comparison(graph_[decision.node].op) ? value_of(operand(decision, 1)) : std::round(left);
  return std::abs(left - right) <= tolerance_ + 2e-7 + 1e-8 * std::abs(left) + 100 * widest_error_;
}

Enclosure Leeway::sides_of(const Cell& decision) {
  const GraphNode& node = graph_[decision.node];
  const Enclosure as_computed = Enclosure::point(value_of(decision));
  const Enclosure left = of(operand(decision, 0));
  if (!is_comparison(node.op)) {
    const GraphNode& rounded = graph_[node.operands[0]];
    const bool counts_periods = rounded.op == Op::divide && graph_.is_sharp(rounded);
    if (counts_periods || left.is_unknown()) return as_computed;
    const double reach = reach_of(width_of(left));
    return apply(node.op, Enclosure{left.low - reach, left.high + reach}, {}, {});
  }
  const Enclosure right = of(operand(decision, 1));
  const double width = width_of(left) + width_of(right);
  if (width == 0 || (is_rounded_once(node.operands[0]) && is_rounded_once(node.operands[1])) ||
      origin_of(operand(decision, 0)) == origin_of(operand(decision, 1)))
    return as_computed;
  const bool is_clear =
      std::abs(value_of(operand(decision, 0)) - value_of(operand(decision, 1))) > reach_of(width);
  return is_clear ? as_computed : Enclosure{0, 1};
}

}  // namespace banditcheck
