#pragma once

#include <banditcheck/checks/policies/scores.hpp>

#include <limits>
#include <optional>

namespace banditcheck {

/// The values of `scale` that moves allow. Each index is linear in √scale, so each move confines
/// it to an interval.
class ScaleFit {
 public:
  /// `unscaled` has scale 0, and `scaled` has scale 1. Returns whether any scale is left.
  bool narrow(const Scores& unscaled, const Scores& scaled, Phase phase, Action played);
  /// The fraction with the least denominator among those left.
  [[nodiscard]] std::optional<Rational> simplest() const;

 private:
  Interval root_{0, std::numeric_limits<double>::infinity()};
};

}  // namespace banditcheck
