#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <string>

namespace banditcheck {

/// How some code for a policy of the catalogue is written. It shares nothing with the engine.
struct DeployedCode {
  enum class Bug : std::uint8_t {
    none,
    inverse_starts_as_ridge,
    no_root,
    no_alpha,
    loop_over_features,
    no_denominator,
    stale_theta,
    independent_draws,
    chance_at_learning,
    pending_as_failures,
    credited_to_latest,
    only_rewarded_counted,
    best_starts_from_zero,
    best_starts_from_minus_two,
    prediction_capped,
    clipped,
    top_two_off_by_one,
    only_played_discounted,
    window_off_by_one
  };

  /// A name without options.
  std::string policy;
  /// The first style solves afresh, sums a window afresh, and takes the first of ties. The other
  /// keeps an inverse and running sums, and takes the last.
  bool is_other_style = false;
  Bug bug = Bug::none;
  Count batch = 1;
  double alpha = 1;
  double lambda = 1;
  std::size_t window = 1000;
};

AgentFactory deployed(const DeployedCode& code);

/// A regression in either of those styles.
class PlainRidge {
 public:
  using Vector = std::vector<double>;

  PlainRidge(std::size_t size, const DeployedCode& code);
  void add(const Vector& features, double reward);
  [[nodiscard]] double mean(const Vector& features) const;
  [[nodiscard]] double variance(const Vector& features) const;
  /// Turns standard normals into a draw from N(0, A⁻¹).
  [[nodiscard]] Vector noise(const Vector& normals) const;

 private:
  bool keeps_inverse_;
  DeployedCode::Bug bug_;
  std::vector<Vector> matrix_;
  std::vector<Vector> inverse_;
  Vector moment_;
  Vector theta_;
};

}  // namespace banditcheck
