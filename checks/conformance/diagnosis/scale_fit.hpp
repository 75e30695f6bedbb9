#pragma once

#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/reference/environment.hpp>
#include <functional>
#include <limits>
#include <optional>

namespace banditcheck {

/// The values of `scale` that moves allow. Each index is linear in √scale, so each move confines
/// it to an interval.
class ScaleFit {
 public:
  using Index = std::function<double(Action)>;

  /// `has_root` is false for indices that are linear in the scale itself.
  explicit ScaleFit(double tolerance, bool has_root = true)
      : tolerance_(tolerance), has_root_(has_root) {}

  /// `unscaled` has scale 0, and `scaled` has scale 1. Returns whether any scale is left.
  bool narrow(const Index& unscaled, const Index& scaled, std::size_t actions, Action played);

  /// The upper end may be infinite.
  [[nodiscard]] Interval range() const;
  /// Among those left, a whole number with the fewest significant digits, or else the fraction
  /// with the least denominator.
  [[nodiscard]] std::optional<Rational> roundest() const;

 private:
  double tolerance_;
  bool has_root_;
  Interval factor_{0, std::numeric_limits<double>::infinity()};
};

}  // namespace banditcheck
