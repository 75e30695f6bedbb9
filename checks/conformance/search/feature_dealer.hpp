#pragma once

#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/policies/round.hpp>

namespace banditcheck {

/// Draws the features of one run. It has a style of its own, from which a few rounds stray.
class FeatureDealer {
 public:
  /// `rows` is 1 if all actions share a row. Each feature is a multiple of 1/`steps`.
  FeatureDealer(std::size_t size, std::size_t rows, double steps, std::uint64_t seed);

  /// From now on a row has one feature of this size, which pays only one of the actions. Once that
  /// is well learned, a round has features of full size, and so predictions far beyond any reward.
  void make_faint(double size, std::size_t actions);
  /// The draws from one such round to the next.
  static Count faint_period(double size, std::size_t features) {
    return static_cast<Count>(6 / (size * size)) * static_cast<Count>(features);
  }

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
  FeatureRows draw_faint();
  [[nodiscard]] double on_feature_grid(double value) const;

  std::size_t size_;
  std::size_t rows_;
  double steps_;
  Random random_;
  Style style_;
  double noise_;
  double strength_;
  std::vector<double> direction_;
  double faintness_ = 0;
  std::size_t actions_ = 1;
  Count faint_draws_ = 0;
};

}  // namespace banditcheck
