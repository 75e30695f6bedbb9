#include <banditcheck/checks/decisions/exact_chances.hpp>
#include <banditcheck/checks/decisions/exact_draws.hpp>
#include <banditcheck/checks/formula/doubles.hpp>

#include <algorithm>
#include <numbers>

namespace banditcheck {
namespace {

/// Below these shapes the odds of a draw are too long a fraction, and above them too coarse.
constexpr double least_beta_shape = 1e-3;
constexpr double most_beta_shape = 1e20;

/// As a fraction, which no number of nines after the point can round to 1.
Rational chance_at(double log_odds) {
  const double bits = std::abs(log_odds) / std::numbers::ln2;
  const Rational odds = Rational::from_double(std::exp2(bits - std::floor(bits))) *
                        Rational(power(2, static_cast<unsigned long>(bits)));
  return (log_odds < 0 ? Rational(1) : odds) / (odds + 1);
}

}  // namespace

ExactDraws::ExactDraws(const Setting& setting, ExactRun& run)
    : setting_(setting), graph_(setting.policy->graph), run_(run), starts_(graph_.size()) {
  for (const NodeId id : graph_.closure({run.phase().value})) {
    if (!graph_[id].is_random) continue;
    starts_[id] = cells_.size();
    const Shape shape = graph_[id].shape;
    for (Context z = 0; z < (shape.per_context ? setting.contexts() : 1); ++z) {
      for (Action a = 0; a < (shape.per_action ? setting.actions() : 1); ++a)
        cells_.push_back({id, a, z});
    }
  }
  drawn_.resize(cells_.size());
}

ExactDraws::Drawn& ExactDraws::at(const Cell& cell) {
  const Shape shape = graph_[cell.node].shape;
  const std::size_t rows = shape.per_action ? setting_.actions() : 1;
  return drawn_[starts_[cell.node] + (shape.per_context ? cell.context * rows : 0) +
                (shape.per_action ? cell.action : 0)];
}

Enclosure ExactDraws::range_of(const Cell& cell) {
  return graph_[cell.node].is_random ? at(cell).range : run_.value_of(cell);
}

Enclosure ExactDraws::compute(const Cell& cell) {
  const GraphNode& node = graph_[cell.node];
  const auto operand = [&](std::size_t i) {
    return range_of({node.operands.at(i), cell.action, cell.context});
  };
  if (!is_reduction(node.op)) return apply(node.op, operand(0), operand(1), operand(2));
  const bool over_actions = node.op == Op::over_actions;
  Enclosure range;
  for (std::size_t i = 0; i < (over_actions ? setting_.actions() : setting_.contexts()); ++i) {
    const Enclosure term = range_of(
        {node.operands[0], over_actions ? i : cell.action, over_actions ? cell.context : i});
    range = i == 0 ? term : apply(node.fold, range, term, term);
  }
  return range;
}

double ExactDraws::shape_of(const Cell& cell, PreciseValues& precise) {
  const auto [low, high] = range_of(cell);
  if (high - low <= narrow_share * low) return (low + high) / 2;
  try {
    const Enclosure range = precise.at(cell.node, cell.action, cell.context).enclosure();
    return range.high - range.low <= narrow_share * range.low ? range.low : undefined;
  } catch (const std::invalid_argument&) {
    return undefined;  // It is an error only if the rule needs this draw.
  }
}

ExactDraws::Drawn ExactDraws::draw_gamma(double shape, Enclosure scale, Random& random) {
  if (!(shape >= least_beta_shape * (1 - narrow_share) && shape <= most_beta_shape))
    return {Enclosure::unknown(), undefined};
  const bool is_log = shape < least_plain_beta_shape;
  const double variable =
      is_log ? static_cast<double>(random.log_gamma(shape)) : random.gamma(shape);
  const Enclosure standard =
      is_log ? apply(Op::exp, Enclosure::point(variable), {}, {}) : Enclosure::point(variable);
  return {scale.low >= 0 ? apply(Op::multiply, scale, standard, {}) : Enclosure::unknown(),
          variable, is_log};
}

ExactDraws::Drawn ExactDraws::draw(const Cell& cell, PreciseValues& precise, Random& random) {
  const GraphNode& node = graph_[cell.node];
  const auto itself = [](double x) { return Drawn{Enclosure::point(x), x}; };
  if (node.op == Op::draw_uniform) return itself(random.uniform());
  const Cell first{node.operands[0], cell.action, cell.context};
  const Cell second{node.operands[1], cell.action, cell.context};
  if (node.op == Op::draw_gamma)
    return draw_gamma(shape_of(first, precise), range_of(second), random);
  if (node.op == Op::draw_toss) {
    const double toss = random.uniform();
    return {range_of(first).low >= 0 && range_of(first).high <= 1 ? Enclosure::point(toss)
                                                                  : Enclosure::unknown(),
            toss};
  }
  if (node.op == Op::draw_noise) {
    noise_.resize(setting_.actions());
    if (cell.action == 0) run_.facts().regressions.draw_noise(random, noise_);
    return itself(noise_[cell.action]);
  }
  if (node.op == Op::draw_normal) {
    const double z = random.normal();
    const Enclosure deviation = range_of(second);
    if (!(deviation.low >= 0)) return {Enclosure::unknown(), z};
    const Enclosure noise = apply(Op::multiply, deviation, Enclosure::point(z), {});
    return {apply(Op::add, range_of(first), noise, {}), z};
  }
  const double a = shape_of(first, precise);
  const double b = shape_of(second, precise);
  const auto are_within = [&](double least, double most) {
    return a >= least && b >= least && a <= most && b <= most;
  };
  if (are_within(least_plain_beta_shape, most_plain_beta_shape)) return itself(random.beta(a, b));
  if (!are_within(least_beta_shape * (1 - narrow_share), most_beta_shape)) return itself(undefined);
  const auto log_odds = static_cast<double>(random.beta_log_odds(a, b));
  const double x = 1 / (1 + std::exp(-log_odds));
  return {{std::max(0.0, x * (1 - 1e-12) - 1e-300), std::min(1.0, x * (1 + 1e-12) + 1e-300)},
          log_odds,
          true};
}

Precise ExactDraws::precise_draw(const Cell& cell, const Precise& a, const Precise& b,
                                 PreciseArithmetic& arithmetic) {
  const Drawn& drawn = at(cell);
  if (std::isnan(drawn.variable)) throw NoValue();
  const Op op = graph_[cell.node].op;
  if (drawn.is_log && op == Op::draw_beta) return chance_at(drawn.variable);
  Precise variable = Rational::from_double(drawn.variable);
  if (op == Op::draw_toss && (arithmetic.sign(a) < 0 || arithmetic.compare(a, Rational(1)) > 0))
    throw NoValue();
  if (op != Op::draw_normal && op != Op::draw_gamma) return variable;
  if (arithmetic.sign(b) < 0) throw NoValue();
  if (op == Op::draw_gamma)
    return arithmetic.apply(Op::multiply, b,
                            drawn.is_log ? arithmetic.apply(Op::exp, variable) : variable);
  return arithmetic.apply(Op::add, a, arithmetic.apply(Op::multiply, b, variable));
}

Action ExactDraws::choice(PreciseValues& precise, Random& random) {
  precise.drawn = [this, &precise](const Cell& cell, const Precise& a, const Precise& b) {
    return precise_draw(cell, a, b, precise.arithmetic);
  };
  for (const Cell& cell : cells_)
    at(cell) = is_draw(graph_[cell.node].op) ? draw(cell, precise, random) : Drawn{compute(cell)};

  const NodeId index = run_.phase().value;
  double bar = -std::numeric_limits<double>::infinity();
  for (Action action = 0; action < setting_.actions(); ++action)
    bar = std::fmax(bar, at({index, action}).range.low);
  std::optional<Action> best;
  for (Action action = 0; action < setting_.actions(); ++action) {
    const Enclosure range = at({index, action}).range;
    if (range.high < bar) continue;
    if (range.is_unknown()) precise.at(index, action);  // It may have no value.
    if (!best ||
        precise.arithmetic.compare(precise.at(index, action), precise.at(index, *best)) > 0)
      best = action;
  }
  return best.value_or(0);
}

}  // namespace banditcheck
