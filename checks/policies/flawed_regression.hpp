#pragma once

#include <banditcheck/checks/policies/flaw.hpp>
#include <banditcheck/checks/policies/regression.hpp>

namespace banditcheck {

/// A regression as careless code keeps it: the inverse and θ, with a flaw in their update.
class FlawedRegression {
 public:
  FlawedRegression(std::size_t size, double ridge, Flaw flaw);

  void add(std::span<const double> features, double reward);
  [[nodiscard]] Prediction predict(std::span<const double> features) const;

 private:
  [[nodiscard]] std::vector<double> inverse_times(std::span<const double> vector) const;
  void add_outer_product(std::span<const double> vector);
  void update_inverse(std::span<const double> features);

  Flaw flaw_;
  double ridge_;
  /// Row by row.
  std::vector<double> inverse_;
  std::vector<double> moment_;
  std::vector<double> theta_;
};

}  // namespace banditcheck
