#include <banditcheck/checks/policies/flawed_regression.hpp>

#include <cmath>
#include <numeric>

namespace banditcheck {

namespace {

double dot(std::span<const double> left, std::span<const double> right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

}  // namespace

FlawedRegression::FlawedRegression(std::size_t size, double ridge, Flaw flaw)
    : flaw_(flaw), ridge_(ridge), inverse_(size * size), moment_(size), theta_(size) {
  for (std::size_t i = 0; i < size; ++i) inverse_[i * size + i] = 1 / ridge;
}

std::vector<double> FlawedRegression::inverse_times(std::span<const double> vector) const {
  std::vector<double> product(vector.size());
  for (std::size_t i = 0; i < product.size(); ++i)
    product[i] =
        std::inner_product(vector.begin(), vector.end(), &inverse_[i * vector.size()], 0.0);
  return product;
}

void FlawedRegression::add_outer_product(std::span<const double> vector) {
  const std::vector<double> step = inverse_times(vector);
  const double denominator =
      flaw_ == Flaw::update_without_denominator
          ? 1
          : std::inner_product(step.begin(), step.end(), vector.begin(), 1.0);
  for (std::size_t i = 0; i < step.size(); ++i) {
    for (std::size_t j = 0; j < step.size(); ++j)
      inverse_[i * step.size() + j] -= step[i] * step[j] / denominator;
  }
}

void FlawedRegression::update_inverse(std::span<const double> features) {
  const std::size_t size = features.size();
  if (flaw_ == Flaw::inner_for_outer_product) {
    // x·x is added to every entry.
    add_outer_product(std::vector(size, std::sqrt(dot(features, features))));
  } else if (flaw_ == Flaw::only_diagonal_kept) {
    for (std::size_t i = 0; i < size; ++i) {
      double& entry = inverse_[i * size + i];
      entry = 1 / (1 / entry + features[i] * features[i]);
    }
  } else {
    add_outer_product(features);
  }
}

void FlawedRegression::add(std::span<const double> features, double reward) {
  const auto find_theta_if = [this](Flaw flaw) {
    if (flaw_ == flaw) theta_ = inverse_times(moment_);
  };
  find_theta_if(Flaw::theta_before_update);
  if (flaw_ != Flaw::theta_before_inverse) update_inverse(features);
  find_theta_if(Flaw::theta_before_reward);
  for (std::size_t i = 0; i < moment_.size(); ++i) moment_[i] += reward * features[i];
  if (flaw_ != Flaw::theta_before_update && flaw_ != Flaw::theta_before_reward)
    theta_ = inverse_times(moment_);
  if (flaw_ == Flaw::theta_before_inverse) update_inverse(features);
}

Prediction FlawedRegression::predict(std::span<const double> features) const {
  return {flaw_ == Flaw::mean_of_first_feature ? theta_[0] * features[0] : dot(theta_, features),
          flaw_ == Flaw::width_of_prior ? dot(features, features) / ridge_
                                        : dot(inverse_times(features), features)};
}

}  // namespace banditcheck
