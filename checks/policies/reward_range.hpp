#pragma once

#include <banditcheck/reference/environment.hpp>

#include <cmath>
#include <limits>

namespace banditcheck {

/// Where every reward of a run lies. Either end may be infinite.
struct RewardRange {
  double low = 0;
  double high = 1;

  static RewardRange endless() {
    return {-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  }
  static RewardRange of(const Environment& environment) {
    return environment.is_gaussian() ? endless() : RewardRange();
  }

  [[nodiscard]] bool is_unit() const { return low == 0 && high == 1; }
  [[nodiscard]] double largest_size() const { return std::fmax(std::abs(low), std::abs(high)); }
  [[nodiscard]] bool contains(const Rational& reward) const {
    if (is_unit()) return reward.sign() >= 0 && reward.numerator() <= reward.denominator();
    return (std::isinf(low) || reward >= Rational::from_double(low)) &&
           (std::isinf(high) || reward <= Rational::from_double(high));
  }
};

}  // namespace banditcheck
