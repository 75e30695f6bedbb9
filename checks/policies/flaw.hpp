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
  mean_of_first_feature,
  width_of_prior,
  inner_for_outer_product,
  only_diagonal_kept,
  // Of the row that a regression learns from.
  first_row_learned,
  last_row_learned,
  last_feature_unlearned,
  // Of late feedback.
  chance_at_learning,
  credited_to_latest_move,
  // Of rewards outside [0, 1].
  rewards_clipped,
  losses_clipped
};

inline bool spoils_regressions(Flaw flaw) {
  return flaw >= Flaw::update_without_denominator && flaw <= Flaw::only_diagonal_kept;
}

}  // namespace banditcheck
