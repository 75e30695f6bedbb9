#include <banditcheck/checks/policies/flawed_regression.hpp>

#include <numeric>

namespace banditcheck {

FlawedRegression::FlawedRegression(std::size_t size, double ridge, Flaw flaw)
    : flaw_(flaw), inverse_(size * size), moment_(size), theta_(size) {
  for (std::size_t i = 0; i < size; ++i) inverse_[i * size + i] = 1 / ridge;
}

std::vector<double> FlawedRegression::inverse_times(std::span<const double> vector) const {
  std::vector<double> product(vector.size());
  for (std::size_t i = 0; i < product.size(); ++i)
    product[i] =
        std::inner_product(vector.begin(), vector.end(), &inverse_[i * vector.size()], 0.0);
  return product;
}

void FlawedRegression::update_inverse(std::span<const double> features) {
  const std::vector<double> step = inverse_times(features);
  const double denominator =
      flaw_ == Flaw::update_without_denominator
          ? 1
          : std::inner_product(step.begin(), step.end(), features.begin(), 1.0);
  for (std::size_t i = 0; i < step.size(); ++i) {
    for (std::size_t j = 0; j < step.size(); ++j)
      inverse_[i * step.size() + j] -= step[i] * step[j] / denominator;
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
  find_theta_if(Flaw::update_without_denominator);
  find_theta_if(Flaw::theta_before_inverse);
  if (flaw_ == Flaw::theta_before_inverse) update_inverse(features);
}

Prediction FlawedRegression::predict(std::span<const double> features) const {
  const auto times_features = [features](const std::vector<double>& vector) {
    return std::inner_product(vector.begin(), vector.end(), features.begin(), 0.0);
  };
  return {times_features(theta_), times_features(inverse_times(features))};
}

}  // namespace banditcheck
