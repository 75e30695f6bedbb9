#pragma once

#include <banditcheck/theorems/claim.hpp>

#include <optional>

// The finite form of Theorem 6.2. ν is `needle` without a decoy, and ν^a has the decoy a.

namespace banditcheck {

struct NeedlePair {
  std::size_t actions;
  Rational gap;
  Action decoy;

  /// The pair that `environment` is the ν^a of, if K ≥ 3 and 0 < gap ≤ 1/8.
  static std::optional<NeedlePair> of(const Environment& environment);

  /// d: what one pull of the decoy tells about which of the two is being played.
  [[nodiscard]] double information_per_pull() const;
  /// (ΔT/4)·exp(−d·E_ν[n_a]), a lower bound on R(ν) + R(ν^a).
  [[nodiscard]] double least_regret_sum(Count horizon, double decoy_pulls) const;
};

std::string text_of(TradeOffTrial::Inequality inequality);
inline std::string text_of(const FrontierTrial& trial) {
  return "R(ν) + R(ν^a) ≥ " + trial.least_sum.to_string();
}

/// kl(p, q): the divergence between two Bernoulli laws.
double bernoulli_divergence(double p, double q);

}  // namespace banditcheck
