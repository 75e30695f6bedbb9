#pragma once

#include <cmath>

namespace banditcheck {

/// How far some numbers in [0, 1] add up to more than was expected.
struct Excess {
  double sum = 0;
  double variance = 0;

  void merge(const Excess& other) {
    sum += other.sum;
    variance += other.variance;
  }
  /// Minus the log of Bernstein's bound on the chance of so much.
  [[nodiscard]] double surprise() const {
    return variance <= 0 ? 0 : sum * sum / (2 * (variance + std::abs(sum) / 3));
  }
};

}  // namespace banditcheck
