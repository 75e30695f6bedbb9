#include <banditcheck/checks/decisions/exact_steps.hpp>

#include <banditcheck/checks/formula/doubles.hpp>

#include <algorithm>
#include <numeric>

namespace banditcheck {
namespace {

bool is_integer(double value) { return std::floor(value) == value; }

bool is_exact_power(double base, double exponent, double result) {
  int unused = 0;
  if (base == 0 || base == 1 || exponent == 0 || exponent == 1) return true;
  if (exponent == 2) return std::fma(base, base, -result) == 0;
  if (exponent == 0.5) return std::fma(result, result, -base) == 0;
  const bool is_power_of_two = std::frexp(std::abs(base), &unused) == 0.5 && result != 0;
  return is_integer(exponent) &&
         (is_power_of_two || (is_integer(base) && exponent > 0 && std::abs(result) < 0x1p53));
}

bool is_unrounded(Op op, double a, double b, double result) {
  if (std::isinf(a) || std::isinf(b)) return !std::isnan(result);
  if (!std::isfinite(result)) return false;
  switch (op) {
    case Op::add:
      return result - a == b && result - b == a;
    case Op::subtract:
      return is_unrounded(Op::add, a, -b, result);
    case Op::multiply:
      return a == 0 || b == 0 || (std::isnormal(result) && std::fma(a, b, -result) == 0);
    case Op::divide:
      // Code may multiply by an inverse, but not where it counts whole periods.
      return std::fma(result, b, -a) == 0 && (is_integer(result) || a * (1 / b) == result);
    case Op::sqrt:
      return std::fma(result, result, -a) == 0;
    case Op::power:
      return is_exact_power(a, b, result);
    case Op::log:
      return a == 1;
    case Op::exp:
      return a == 0;
    default:
      return !is_costly(op);
  }
}

Enclosure cut_to(Enclosure range, double least, double most) {
  return {std::clamp(range.low, least, most), std::clamp(range.high, least, most)};
}

void list_factors(const Graph& graph, const Machine<double>& values, Cell cell, bool is_divisor,
                  std::array<std::vector<double>, 2>& factors) {
  constexpr std::size_t most_factors = 8;
  const GraphNode& node = graph[cell.node];
  if ((node.op != Op::multiply && node.op != Op::divide) ||
      factors[0].size() + factors[1].size() >= most_factors) {
    factors.at(is_divisor ? 1 : 0).push_back(values.at(cell.node, cell.action, cell.context));
    return;
  }
  list_factors(graph, values, {node.operands[0], cell.action, cell.context}, is_divisor, factors);
  list_factors(graph, values, {node.operands[1], cell.action, cell.context},
               is_divisor != (node.op == Op::divide), factors);
}

}  // namespace

Enclosure plain_step(Op op, Enclosure a, Enclosure b, Enclosure c) {
  if (a.low == a.high && b.low == b.high && c.low == c.high) {
    const double result = apply(op, a.low, b.low, c.low);
    if (is_unrounded(op, a.low, b.low, result)) return Enclosure::point(result);
  }
  constexpr double endless = std::numeric_limits<double>::infinity();
  if (op == Op::sqrt && a.high >= 0) a = cut_to(a, 0, endless);
  if (op == Op::kl || op == Op::kl_upper) {
    a = cut_to(a, 0, 1);
    b = cut_to(b, 0, op == Op::kl ? 1 : endless);
  }
  return apply(op, a, b, c);
}

bool survives_regrouping(const Graph& graph, const Machine<double>& values, const Cell& cell) {
  const GraphNode& node = graph[cell.node];
  const double result = values.at(cell.node, cell.action, cell.context);
  const bool is_root = node.op == Op::sqrt;
  if (!is_root && node.op != Op::multiply && node.op != Op::divide) return true;
  if (result == 0 || std::isinf(result)) return true;
  std::array<std::vector<double>, 2> factors;
  list_factors(graph, values, {is_root ? node.operands[0] : cell.node, cell.action, cell.context},
               false, factors);
  const auto product = [is_root](const std::vector<double>& some) {
    return std::accumulate(some.begin(), some.end(), 1.0, [is_root](double so_far, double factor) {
      return so_far * (is_root ? std::sqrt(std::abs(factor)) : factor);
    });
  };
  const double above = product(factors[0]);
  const double below = product(factors[1]);
  if (is_root) return above / below == result;
  return std::ranges::all_of(
      factors[0], [&](double factor) { return factor / below * (above / factor) == result; });
}

}  // namespace banditcheck
