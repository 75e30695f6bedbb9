#pragma once

#include <algorithm>
#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/reference/indices.hpp>
#include <vector>

#include <cmath>

namespace banditcheck {

/// The factor W that a policy's widths share, b = W/√N, as a double; and the error bounds that
/// go with it. docs/exactness.md derives the constants.
class Widths {
 public:
  Widths(const PolicySpec& policy, std::size_t actions, std::size_t contexts, Count horizon);

  /// Whether W changes from round to round.
  [[nodiscard]] bool moves() const { return moves_; }
  /// For `c-ucb-2` this is √(ln(Z·t²)/(2t)), and ζ_a stands in for 1/√N.
  [[nodiscard]] double factor(Count round) const {
    if (!moves_) return root_;
    const auto place = static_cast<std::size_t>(round - 1);
    return place < first_factors_.size() ? first_factors_[place] : moving_factor(round);
  }
  /// b = W/√N, for an action or a context seen `count` times.
  static double width(double factor, double count) {
    return factor / std::sqrt(std::max(1.0, count));
  }
  [[nodiscard]] double slack() const { return slack_; }

  /// Bounds the error of the difference of two actions' own indices, if no width exceeds `widest`.
  static double own_error(double widest) { return 64 * unit_roundoff * (1 + widest); }
  /// Bounds the error of the difference of two pooled indices, and of a margin of the test.
  [[nodiscard]] double pooled_error(double widest) const {
    return (16 * contexts_ + 640) * unit_roundoff * (1 + widest + slack_);
  }

 private:
  [[nodiscard]] double moving_factor(Count round) const;

  Family family_;
  Clock clock_;
  double contexts_;
  bool moves_;
  /// W itself if it is fixed, and otherwise √scale.
  double root_;
  double slack_;
  /// Every run needs these, and a logarithm takes as long as the rest of a round.
  std::vector<double> first_factors_;
};

}  // namespace banditcheck
