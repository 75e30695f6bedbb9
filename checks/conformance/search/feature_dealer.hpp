#pragma once

#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/policies/round.hpp>

namespace banditcheck {

/// Draws the features of one run. It has a style of its own, from which a few rounds stray.
class FeatureDealer {
 public:
  /// `rows` is 1 if all actions share a row. Each feature is a multiple of 1/`steps`.
  FeatureDealer(std::size_t size, std::size_t rows, double steps, std::uint64_t seed);

  FeatureRows draw();
  /// The point that is `share` of the way from one draw to another.
  [[nodiscard]] SharedFeatures between(const FeatureRows& from, const FeatureRows& to,
                                       double share) const;
  /// What these features add to an action's mean reward. In half of the runs that is 0.
  [[nodiscard]] double signal(Action action, const FeatureRows& features) const;

 private:
  enum class Style : std::uint8_t {
    anywhere,
    positive,
    corners,
    sparse,
    one_hot,
    /// A first feature that is always 1, and the rest one-hot. That is exactly collinear.
    constant_and_one_hot,
    /// Multiples of one direction, with a little noise.
    nearly_collinear
  };

  Style any_style() {
    return Style(random_.below(static_cast<std::size_t>(Style::nearly_collinear) + 1));
  }
  void draw_row(Style style, std::span<double> row);
  [[nodiscard]] double on_feature_grid(double value) const;

  std::size_t size_;
  std::size_t rows_;
  double steps_;
  Random random_;
  Style style_;
  double noise_;
  double strength_;
  std::vector<double> direction_;
};

}  // namespace banditcheck
