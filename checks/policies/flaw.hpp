#pragma once

#include <cstdint>

namespace banditcheck {

/// A mistake in keeping the tallies, which no formula can express. Only a mutant has one.
enum class Flaw : std::uint8_t {
  none,
  // Of a regression.
  update_without_denominator,
  theta_before_reward,
  theta_before_inverse,
  theta_before_update,
  // Of late feedback.
  chance_at_learning,
  credited_to_latest_move,
  // Of rewards outside [0, 1].
  rewards_clipped,
  losses_clipped
};

inline bool spoils_regressions(Flaw flaw) {
  return flaw >= Flaw::update_without_denominator && flaw <= Flaw::theta_before_update;
}

}  // namespace banditcheck
