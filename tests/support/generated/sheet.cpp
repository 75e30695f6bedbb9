#include "support/generated/sheet.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include "support/generated/special_functions.hpp"

namespace banditcheck::generated {
namespace {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();
constexpr std::uint64_t kForEver = std::numeric_limits<std::uint64_t>::max();

constexpr auto kLesser = [](double a, double b) { return a < b || std::isnan(a) ? a : b; };
constexpr auto kLarger = [](double a, double b) { return a > b || std::isnan(a) ? a : b; };

double chosen(double condition, double taken, double otherwise) {
  if (std::isnan(condition)) return kNoValue;
  return condition != 0 ? taken : otherwise;
}

double truth(double x) { return chosen(x, 1, 0); }
double quotient(double a, double b) { return b == 0 ? kNoValue : a / b; }
double tossed(double p, Dice& dice) {
  if (p >= 0 && p <= 1) return dice.uniform() < p ? 1 : 0;
  return kNoValue;
}
double if_positive(double x) { return x > 0 ? x : kNoValue; }
double raised(double a, double b) { return std::isunordered(a, b) ? kNoValue : std::pow(a, b); }

}  // namespace

Sheet::Sheet(const Circuit& circuit, const Style& style, std::size_t actions, std::size_t contexts,
             Dice& dice)
    : circuit_(circuit),
      style_(style),
      actions_(actions),
      contexts_(contexts),
      dice_(dice),
      blocks_(circuit.gates.size()) {
  for (Wire wire = 0; wire < blocks_.size(); ++wire) {
    const Gate& gate = circuit.gates[wire];
    Block& block = blocks_[wire];
    if (gate.by_action) block.actions = actions;
    if (gate.by_context) block.contexts = contexts;
    block.cells.assign(block.actions * block.contexts, gate.number);
    if (gate.op == Op::kStored || gate.op == Op::kNumber) block.good_until = kForEver;
    for (std::size_t i = 0; i < gate.args.size(); ++i) {
      const Block& from = blocks_[gate.args[i]];
      block.operands.at(i) = {from.cells.data(), from.actions > 1 ? 1U : 0U,
                              from.contexts > 1 ? from.actions : 0};
    }
  }
}

void Sheet::read_by_action(Wire wire, std::vector<double>& values) {
  read_per(Scope::kAction, wire, values);
}

void Sheet::read_per(Scope per, Wire wire, std::vector<double>& values) {
  const std::vector<double>& cells = value(wire);
  const std::size_t size = per == Scope::kContext ? contexts_ : actions_;
  values.resize(per == Scope::kRun ? 1 : size);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = cells[cells.size() > 1 ? i : 0];
}

void Sheet::refresh(Wire wire) {
  const Gate& gate = circuit_.gates[wire];
  for (const Wire arg : gate.args) value(arg);
  compute(gate, blocks_[wire]);
  blocks_[wire].good_until = gate.constant ? kForEver : moment_;
}

template <typename Function>
void Sheet::map(Block& block, Function function) {
  const auto& [x, y, w] = block.operands;
  double* cell = block.cells.data();
  for (std::size_t z = 0; z < block.contexts; ++z) {
    for (std::size_t a = 0; a < block.actions; ++a, ++cell) {
      if constexpr (std::is_invocable_v<Function>) {
        *cell = function();
      } else if constexpr (std::is_invocable_v<Function, double>) {
        *cell = function(x.at(a, z));
      } else if constexpr (std::is_invocable_v<Function, double, double>) {
        *cell = function(x.at(a, z), y.at(a, z));
      } else {
        *cell = function(x.at(a, z), y.at(a, z), w.at(a, z));
      }
    }
  }
}

/// In x == max_a(x) the leader meets itself, which is no close call unless another is near.
bool Sheet::finds_clear_leader(const Gate& comparison) const {
  const Gate& right = circuit_.gates[comparison.args[1]];
  const bool is_extreme = right.op == Op::kMaxActions || right.op == Op::kMinActions;
  if (!is_extreme || right.by_context || right.args[0] != comparison.args[0]) return false;
  const double extreme = blocks_[comparison.args[1]].cells[0];
  const auto is_near = [&](double x) { return is_close(x, extreme); };
  return std::ranges::count_if(blocks_[comparison.args[0]].cells, is_near) == 1;
}

template <typename Relation>
void Sheet::compare(const Gate& gate, Block& block, Relation relation) {
  const bool wary = style_.wary && !finds_clear_leader(gate) &&
                    !(circuit_.gates[gate.args[0]].whole && circuit_.gates[gate.args[1]].whole);
  map(block, [&](double a, double b) {
    if (std::isunordered(a, b) || (wary && is_close(a, b))) return kNoValue;
    return relation(a, b) ? 1.0 : 0.0;
  });
}

template <typename Rounding>
void Sheet::round_off(const Gate& gate, Block& block, Rounding rounding) {
  const bool wary = style_.wary && !circuit_.gates[gate.args[0]].whole;
  map(block, [&](double x) { return wary && is_close(x, std::round(x)) ? kNoValue : rounding(x); });
}

template <typename Function>
void Sheet::reduce(const Gate& gate, Block& block, Function function) {
  const bool over_contexts = gate.op >= Op::kSumContexts;
  const bool backwards = style_.arithmetic == Arithmetic::kReversed;
  const Operand& x = block.operands[0];
  const std::size_t terms = over_contexts ? contexts_ : actions_;
  const std::size_t term_step = over_contexts ? x.context_step : x.action_step;
  const std::size_t cell_step = over_contexts ? x.action_step : x.context_step;
  for (std::size_t cell = 0; cell < block.cells.size(); ++cell) {
    const auto term = [&](std::size_t i) {
      return x.cells[cell * cell_step + (backwards ? terms - 1 - i : i) * term_step];
    };
    double result = term(0);
    for (std::size_t i = 1; i < terms; ++i) result = function(result, term(i));
    block.cells[cell] = result;
  }
}

/// A remainder has the sign of its divisor.
void Sheet::find_remainders(const Gate& gate, Block& block) const {
  const bool wary = style_.wary && !gate.whole;
  map(block, [&](double x, double y) {
    const double times = quotient(x, y);
    if (wary && is_close(times, std::round(times))) return kNoValue;
    if (style_.arithmetic == Arithmetic::kAsWritten) return x - y * std::floor(times);
    const double rest = std::fmod(x, y);
    return rest * y < 0 ? rest + y : rest;
  });
}

void Sheet::find_first_maximisers(const Gate& gate, Block& block) const {
  const bool wary = style_.wary && !circuit_.gates[gate.args[0]].whole;
  const Operand& x = block.operands[0];
  for (std::size_t z = 0; z < block.contexts; ++z) {
    std::size_t best = 0;
    for (std::size_t a = 1; a < actions_; ++a) {
      if (x.at(a, z) > x.at(best, z)) best = a;
    }
    block.cells[z] = static_cast<double>(best);
    for (std::size_t a = 0; a < actions_; ++a) {
      const bool is_rival = wary && a != best && is_close(x.at(a, z), x.at(best, z));
      if (is_rival || std::isnan(x.at(a, z))) block.cells[z] = kNoValue;
    }
  }
}

// clang-format off
void Sheet::compute(const Gate& gate, Block& block) {
  switch (gate.op) {
    case Op::kAdd: return map(block, std::plus<double>());
    case Op::kSubtract: return map(block, std::minus<double>());
    case Op::kMultiply: return map(block, std::multiplies<double>());
    case Op::kDivide: return map(block, [](double a, double b) { return quotient(a, b); });
    case Op::kNegate: return map(block, std::negate<double>());
    case Op::kMin: return map(block, kLesser);
    case Op::kMax: return map(block, kLarger);
    case Op::kSumActions: case Op::kSumContexts: return reduce(gate, block, std::plus<double>());
    case Op::kMinActions: case Op::kMinContexts: return reduce(gate, block, kLesser);
    case Op::kMaxActions: case Op::kMaxContexts: return reduce(gate, block, kLarger);
    default: return compute_decision(gate, block);
  }
}

void Sheet::compute_decision(const Gate& gate, Block& block) {
  switch (gate.op) {
    case Op::kLess: return compare(gate, block, std::less<>());
    case Op::kAtMost: return compare(gate, block, std::less_equal<>());
    case Op::kGreater: return compare(gate, block, std::greater<>());
    case Op::kAtLeast: return compare(gate, block, std::greater_equal<>());
    case Op::kEqual: return compare(gate, block, std::equal_to<>());
    case Op::kUnequal: return compare(gate, block, std::not_equal_to<>());
    case Op::kAnd: return map(block, [](double a, double b) { return chosen(a, truth(b), 0); });
    case Op::kOr: return map(block, [](double a, double b) { return chosen(a, 1, truth(b)); });
    case Op::kChoose:
      return map(block, [](double c, double a, double b) { return chosen(c, a, b); });
    case Op::kFloor: return round_off(gate, block, [](double x) { return std::floor(x); });
    case Op::kCeil: return round_off(gate, block, [](double x) { return std::ceil(x); });
    case Op::kMod: return find_remainders(gate, block);
    case Op::kArgmaxActions: return find_first_maximisers(gate, block);
    default: return compute_function(gate, block);
  }
}

void Sheet::compute_function(const Gate& gate, Block& block) {
  switch (gate.op) {
    case Op::kPower: return map(block, raised);
    case Op::kSqrt: return map(block, [](double x) { return std::sqrt(x); });
    case Op::kLog: return map(block, [](double x) { return std::log(if_positive(x)); });
    case Op::kLog2: return map(block, [](double x) { return std::log2(if_positive(x)); });
    case Op::kLog10: return map(block, [](double x) { return std::log10(if_positive(x)); });
    case Op::kExp: return map(block, [](double x) { return std::exp(x); });
    case Op::kAbs: return map(block, [](double x) { return std::abs(x); });
    case Op::kKl: return map(block, bernoulli_kl);
    case Op::kKlUpper: return map(block, kl_upper_bound);
    case Op::kBetaQuantile: return map(block, quantile_of_beta);
    case Op::kBeta: return map(block, [&](double a, double b) { return dice_.beta(a, b); });
    case Op::kNormal: return map(block, [&](double m, double s) { return m + s * dice_.normal(); });
    case Op::kUniform: return map(block, [&] { return dice_.uniform(); });
    case Op::kGamma: return map(block, [&](double k, double s) { return dice_.gamma(k, s); });
    case Op::kCoin: return map(block, [&](double p) { return tossed(p, dice_); });
    default: throw std::logic_error("a stored value cannot be computed");
  }
}
// clang-format on

}  // namespace banditcheck::generated
