#include <banditcheck/checks/policies/regression.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace banditcheck {

namespace {

double squared_length(std::span<const double> vector) {
  return std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0);
}

}  // namespace

Regression::Regression(std::size_t size, double ridge)
    : size_(size),
      ridge_(ridge),
      lower_(size * (size - 1) / 2),
      diagonal_(size, ridge),
      moment_(size),
      whitened_moment_(size),
      scales_(size, 1 / std::sqrt(ridge)),
      trace_(static_cast<double>(size) * ridge),
      inverse_trace_(static_cast<double>(size) / ridge),
      wear_of_inverse_(inverse_trace_ * inverse_trace_) {
  find_error_share();
}

// The factors are exact for a matrix that is off by a few roundings of its trace in each update,
// and no eigenvalue is below λ.
void Regression::find_error_share() {
  const double share = 0x1p-49 * (updates_ + static_cast<double>(size_) + 2) * trace_ / ridge_;
  error_share_ = share < 1e-3 ? share : HUGE_VAL;
}

void Regression::clear() {
  for (auto* numbers : {&lower_, &moment_, &whitened_moment_}) std::ranges::fill(*numbers, 0);
  std::ranges::fill(diagonal_, ridge_);
  std::ranges::fill(scales_, 1 / std::sqrt(ridge_));
  updates_ = squared_rewards_ = 0;
  trace_ = static_cast<double>(size_) * ridge_;
  find_error_share();
  next_inverse_trace_ = HUGE_VAL;
}

void Regression::solve(std::span<double> vector) const {
  const double* entry = lower_.data();
  for (std::size_t j = 0; j < size_; ++j) {
    for (std::size_t i = j + 1; i < size_; ++i) vector[i] -= *entry++ * vector[j];
  }
}

// Each column of L is rotated against what is left of the new row.
void Regression::add(std::span<const double> features, double total, double plays) {
  if (plays <= 0) return;
  std::vector<double>& rest = whitened_moment_;  // It is filled anew below.
  std::ranges::copy(features, rest.begin());
  double weight = plays;
  double* entry = lower_.data();
  for (std::size_t j = 0; j < size_; ++j) {
    const double pivot = rest[j];
    const double grown = diagonal_[j] + weight * pivot * pivot;
    const double kept = diagonal_[j] / grown;
    const double gained = weight * pivot / grown;
    for (std::size_t i = j + 1; i < size_; ++i, ++entry) {
      const double old = rest[i];
      rest[i] -= pivot * *entry;
      *entry = kept * *entry + gained * old;
    }
    weight *= kept;
    diagonal_[j] = grown;
    scales_[j] = 1 / std::sqrt(grown);
    moment_[j] += total * features[j];
  }
  whitened_moment_ = moment_;
  solve(whitened_moment_);
  for (std::size_t j = 0; j < size_; ++j) whitened_moment_[j] *= scales_[j];

  const double square = squared_length(features);
  trace_ += plays * square;
  squared_rewards_ += total * total / plays;
  largest_reward_ = std::max(largest_reward_, std::abs(total) / plays);
  ++updates_;
  find_error_share();
  if (next_inverse_trace_ < HUGE_VAL) note_wear(std::sqrt(square), plays);
}

void Regression::note_wear(double length, double plays) {
  lengths_ += plays * length;
  wear_of_inverse_ += plays * inverse_trace_ * inverse_trace_;
  wear_of_theta_ += plays * inverse_trace_ * lengths_ * inverse_trace_ * lengths_;
  if (updates_ < static_cast<double>(size_) * next_inverse_trace_) return;
  next_inverse_trace_ *= 1.5;
  inverse_trace_ = 0;
  std::vector<double> unit(size_);
  std::vector<double> whitened(size_);
  for (double& one : unit) {
    one = 1;
    inverse_trace_ += predict(unit, whitened).variance;
    one = 0;
  }
}

Prediction Regression::predict(std::span<const double> features, std::span<double> whitened) const {
  std::ranges::copy(features, whitened.begin());
  Prediction predicted;
  predict_all(whitened, {&predicted, 1});
  return predicted;
}

void Regression::predict_all(std::span<double> whitened, std::span<Prediction> predictions) const {
  const std::size_t rows = predictions.size();
  std::ranges::fill(predictions, Prediction());
  const double* entry = lower_.data();
  for (std::size_t j = 0; j < size_; ++j) {
    double* solved = &whitened[j * rows];
    for (std::size_t i = j + 1; i < size_; ++i) {
      const double factor = *entry++;
      for (std::size_t row = 0; row < rows; ++row) whitened[i * rows + row] -= factor * solved[row];
    }
    const double scale = scales_[j];
    const double moment = whitened_moment_[j];
    for (std::size_t row = 0; row < rows; ++row) {
      const double value = solved[row] *= scale;
      predictions[row].mean += value * moment;
      predictions[row].variance += value * value;
    }
  }
}

// A kept inverse gathers a rounding of its largest entries in each update. Sums that are solved
// afresh gather roundings too, all of one sign if the features repeat, and A⁻¹x magnifies those.
Prediction Regression::drift(std::span<const double> features, const Prediction& predicted) const {
  constexpr double roundings = 8 * 0x1p-52;
  const double square = squared_length(features);
  const double solved_square = predicted.variance * inverse_trace_;
  const double of_sums = (updates_ / 32 + 1) * trace_;
  const double largest_theta = std::sqrt(inverse_trace_) * largest_reward_;
  return {roundings * (largest_reward_ * std::sqrt(square * wear_of_theta_) +
                       of_sums * std::sqrt(solved_square) * largest_theta),
          roundings * (square * std::sqrt(wear_of_inverse_) + of_sums * solved_square)};
}

}  // namespace banditcheck
