#pragma once

#include <banditcheck/checks/formula/operations.hpp>
#include <banditcheck/checks/formula/special_functions.hpp>
#include <cmath>
#include <limits>

namespace banditcheck {

inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// One operation in doubles. What has no value is NaN, even x/0, and no operation drops a NaN,
/// except a choice that does not take it.
[[gnu::always_inline]] inline double apply(Op op, double a, double b, double c) {
  // Each of these gives no value if an operand has none.
  const auto either = [a, b](bool takes_first) {
    return std::isunordered(a, b) ? undefined : (takes_first ? a : b);
  };
  const auto truth = [a, b](bool holds) {
    return std::isunordered(a, b) ? undefined : static_cast<double>(holds);
  };
  switch (op) {
    case Op::add:
      return a + b;
    case Op::subtract:
      return a - b;
    case Op::multiply:
      return a * b;
    case Op::divide:
      return a / (b == 0 ? undefined : b);
    case Op::min:
      return either(a <= b);
    case Op::max:
      return either(a >= b);
    case Op::less:
      return truth(a < b);
    case Op::less_equal:
      return truth(a <= b);
    case Op::equal:
      return truth(a == b);
    case Op::choose:
      return std::isnan(a) ? a : (a != 0 ? b : c);
    case Op::sqrt:
      return std::sqrt(a);
    case Op::abs:
      return std::abs(a);
    case Op::spread:
      return a;
    case Op::floor:
      return std::floor(a);
    case Op::ceil:
      return std::ceil(a);
    case Op::power:
      return std::isunordered(a, b) || (a == 0 && b < 0) ? undefined : std::pow(a, b);
    case Op::log:
      return a > 0 ? std::log(a) : undefined;
    case Op::exp:
      return std::exp(a);
    case Op::kl:
      return kl(a, b);
    case Op::kl_upper:
      return kl_upper(a, b);
    case Op::beta_quantile:
      return beta_quantile(a, b, c, false);
    case Op::beta_upper_quantile:
      return beta_quantile(a, b, c, true);
    default:
      return undefined;  // The rest are not functions of three numbers.
  }
}

}  // namespace banditcheck
