#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace banditcheck {

/// u: one operation on doubles errs by at most this share of its result.
inline constexpr double unit_roundoff = 0x1p-53;

/// A closed interval. Arithmetic on finite ones rounds outward, so it never loses the true value.
struct Interval {
  double low = 0;
  double high = 0;

  /// Moves each end out by at least one unit in its last place, which covers one rounding.
  static Interval outward(double low, double high) {
    constexpr double tiny = std::numeric_limits<double>::min();
    return {low - (std::abs(low) * 0x1p-52 + tiny), high + (std::abs(high) * 0x1p-52 + tiny)};
  }
  static Interval around(double value, double error) {
    return outward(value - error, value + error);
  }

  [[nodiscard]] bool contains(double value) const { return low <= value && value <= high; }

  friend Interval operator+(Interval a, Interval b) {
    return outward(a.low + b.low, a.high + b.high);
  }
  friend Interval operator-(Interval a, Interval b) {
    return outward(a.low - b.high, a.high - b.low);
  }
  friend Interval operator*(Interval a, Interval b) {
    const auto products = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return outward(std::min(products), std::max(products));
  }
  friend Interval operator*(int factor, Interval a) {
    const auto exact = static_cast<double>(factor);
    return Interval{exact, exact} * a;
  }
  bool operator==(const Interval&) const = default;
};

}  // namespace banditcheck
