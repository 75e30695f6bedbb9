#include "support/generated/ridge.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace banditcheck::generated {
namespace {

using Square = std::vector<std::vector<double>>;

double dot(std::span<const double> x, std::span<const double> y) {
  return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
}

Square diagonal(std::size_t size, double value) {
  Square matrix(size, std::vector<double>(size));
  for (std::size_t i = 0; i < size; ++i) matrix[i][i] = value;
  return matrix;
}

std::vector<double> product(const Square& matrix, std::span<const double> x) {
  std::vector<double> y(x.size());
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = dot(matrix[i], x);
  return y;
}

/// `lower` must be 0 above its diagonal.
void factorise(const Square& matrix, Square& lower) {
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const double rest = matrix[i][j] - dot(std::span(lower[i]).first(j), lower[j]);
      lower[i][j] = i == j ? std::sqrt(rest) : rest / lower[j][j];
    }
  }
}

std::vector<double> solve_lower(const Square& lower, std::span<const double> x) {
  std::vector<double> y(x.size());
  for (std::size_t i = 0; i < y.size(); ++i) {
    y[i] = (x[i] - dot(std::span(y).first(i), lower[i])) / lower[i][i];
  }
  return y;
}

std::vector<double> solve_transposed(const Square& lower, std::vector<double> y) {
  for (std::size_t i = y.size(); i-- > 0;) {
    for (std::size_t j = i + 1; j < y.size(); ++j) y[i] -= lower[j][i] * y[j];
    y[i] /= lower[i][i];
  }
  return y;
}

}  // namespace

Ridge::Ridge(std::size_t size, double lambda, bool keeps_inverse, Fault fault)
    : keeps_inverse_(keeps_inverse || fault == Fault::kRankOneWithoutDenominator),
      fault_(fault),
      weighted_rewards_(size),
      theta_(size) {
  if (fault == Fault::kInverseStartsAsLambda) lambda = 1 / lambda;
  inverse_ = diagonal(size, 1 / lambda);
  gram_ = diagonal(size, lambda);
  factor_ = diagonal(size, std::sqrt(lambda));
}

void Ridge::add(std::span<const double> x, double reward) {
  if (fault_ == Fault::kStaleTheta) theta_ = inverse_times(weighted_rewards_);
  if (keeps_inverse_) {
    add_to_inverse(x);
  } else {
    add_to_gram(x);
  }
  for (std::size_t i = 0; i < x.size(); ++i) weighted_rewards_[i] += reward * x[i];
  if (fault_ != Fault::kStaleTheta) theta_ = inverse_times(weighted_rewards_);
}

/// Sherman and Morrison's formula.
void Ridge::add_to_inverse(std::span<const double> x) {
  const std::vector<double> u = product(inverse_, x);
  const double denominator = fault_ == Fault::kRankOneWithoutDenominator ? 1 : 1 + dot(x, u);
  for (std::size_t i = 0; i < u.size(); ++i) {
    for (std::size_t j = 0; j < u.size(); ++j) inverse_[i][j] -= u[i] * u[j] / denominator;
  }
}

void Ridge::add_to_gram(std::span<const double> x) {
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t j = 0; j < x.size(); ++j) gram_[i][j] += x[i] * x[j];
  }
  factorise(gram_, factor_);
}

std::vector<double> Ridge::inverse_times(std::span<const double> x) const {
  return keeps_inverse_ ? product(inverse_, x) : solve_transposed(factor_, solve_lower(factor_, x));
}

double Ridge::mean(std::span<const double> x) const { return dot(theta_, x); }

double Ridge::width(std::span<const double> x) const {
  const double variance = std::max(0.0, dot(x, inverse_times(x)));
  return fault_ == Fault::kWidthWithoutRoot ? variance : std::sqrt(variance);
}

std::vector<double> Ridge::draw_noise(Dice& dice) const {
  std::vector<double> standard(theta_.size());
  for (double& variable : standard) variable = dice.normal();
  if (!keeps_inverse_) return solve_transposed(factor_, standard);
  Square root = diagonal(standard.size(), 0);
  factorise(inverse_, root);
  return product(root, standard);
}

}  // namespace banditcheck::generated
