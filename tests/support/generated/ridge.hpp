#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "support/generated/dice.hpp"
#include "support/generated/fault.hpp"

namespace banditcheck::generated {

/// One ridge regression, solved afresh after each outcome or kept as an inverse.
class Ridge {
 public:
  Ridge(std::size_t size, double lambda, bool keeps_inverse, Fault fault);

  void add(std::span<const double> x, double reward);

  [[nodiscard]] double mean(std::span<const double> x) const;
  [[nodiscard]] double width(std::span<const double> x) const;
  /// From the normal law whose covariance is the inverse.
  [[nodiscard]] std::vector<double> draw_noise(Dice& dice) const;

 private:
  using Matrix = std::vector<std::vector<double>>;

  void add_to_inverse(std::span<const double> x);
  void add_to_gram(std::span<const double> x);
  [[nodiscard]] std::vector<double> inverse_times(std::span<const double> x) const;

  bool keeps_inverse_;
  Fault fault_;
  Matrix inverse_;
  Matrix gram_;
  /// The lower Cholesky factor of `gram_`.
  Matrix factor_;
  std::vector<double> weighted_rewards_;
  std::vector<double> theta_;
};

}  // namespace banditcheck::generated
