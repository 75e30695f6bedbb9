#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace banditcheck {

/// What a regression says at some features x: θᵀx, and xᵀA⁻¹x. Or how far each may be off.
struct Prediction {
  double mean = 0;
  double variance = 0;
};

/// How far any prediction of one regression may be from the truth. Either part may be infinite.
struct PredictionError {
  /// Below this variance squares may have underflowed, so nothing is known.
  static constexpr double least_variance = 1e-250;

  /// Of the mean, as a multiple of the width.
  double of_mean;
  /// Of the variance, as a share of itself.
  double of_variance;
};

/// One ridge regression in doubles: A = λI + Σxxᵀ and θ = A⁻¹Σrx. It keeps A as LDLᵀ, which an
/// outcome changes by sums of positive terms, so it errs less than a kept inverse does.
class Regression {
 public:
  Regression(std::size_t size, double ridge);

  /// Forgets every play. `drift` means nothing from then on.
  void clear();
  /// Adds so many plays with these features, whose rewards sum to `total`.
  void add(std::span<const double> features, double total, double plays = 1);
  /// Also sets `whitened` to (L√D)⁻¹x, whose product with standard normals has x's noise.
  [[nodiscard]] Prediction predict(std::span<const double> features,
                                   std::span<double> whitened) const;
  /// The same for several rows at once, which is far quicker. `whitened` holds their features, and
  /// then the result: the first of every row, then the second, and so on.
  void predict_all(std::span<double> whitened, std::span<Prediction> predictions) const;

  [[nodiscard]] PredictionError error() const {
    // |θᵀx| is at most the width times √Σr².
    return {error_share_ * std::sqrt(squared_rewards_), error_share_};
  }
  /// How far a correct program may be from it, whether it solves afresh or keeps an inverse.
  /// docs/judge.md has the estimate.
  [[nodiscard]] Prediction drift(std::span<const double> features,
                                 const Prediction& predicted) const;

 private:
  /// Turns v into L⁻¹v.
  void solve(std::span<double> vector) const;
  void note_wear(double length, double plays);
  void find_error_share();

  std::size_t size_;
  double ridge_;
  /// The entries of L below its diagonal, column by column.
  std::vector<double> lower_;
  std::vector<double> diagonal_;
  std::vector<double> moment_;
  /// (L√D)⁻¹Σrx, and 1/√D.
  std::vector<double> whitened_moment_;
  std::vector<double> scales_;

  double updates_ = 0;
  double trace_;
  double error_share_ = 0;
  double largest_reward_ = 0;
  /// Σ|x| and Σr².
  double lengths_ = 0;
  double squared_rewards_ = 0;
  /// The trace of A⁻¹ only falls, so it is found again only now and then.
  double inverse_trace_;
  double next_inverse_trace_ = 1;
  /// Over the updates: the sums of the squares of that trace, and of its product with Σ|x|.
  double wear_of_inverse_;
  double wear_of_theta_ = 0;
};

}  // namespace banditcheck
