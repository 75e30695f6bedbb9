#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

/// Minus the logarithm of the chance that a candidate gives to some moves.
struct LogLoss {
  double nats = 0;
  /// The standard error that comes of estimating the laws of draws.
  double noise = 0;
};

/// How closely it is measured.
struct LossGauge {
  /// No move counts as less likely than this.
  double least_chance = 1e-6;
  /// Where the law has no closed form, it draws until each move has come up so many times.
  Count hits = 3;
};

/// A deterministic policy is scored as if it slipped this often.
inline constexpr LossGauge slipping_gauge{.least_chance = 0.01};

/// Candidates that differ only in a number get the same random numbers. Ties go by whichever rule
/// the moves seem to follow. Throws `OutOfTime`.
LogLoss log_loss_of(const Mutant& candidate, const Episodes& runs, const Terms& terms,
                    LossGauge gauge = {});

}  // namespace banditcheck
