#include <banditcheck/theorems/catalogue.hpp>

// Declares the function that a theorem's file defines, and appends its claims.
#define BANDITCHECK_REGISTER(theorem) \
  extern Claims theorem();            \
  for (Claim & claim : theorem()) claims.push_back(std::move(claim))

namespace banditcheck {

Claims all_claims() {
  Claims claims;
  BANDITCHECK_REGISTER(separation_decides_benignity_with_observation);
  BANDITCHECK_REGISTER(poster_graphs_are_as_drawn);
  BANDITCHECK_REGISTER(separation_decides_benignity_under_intervention);
  BANDITCHECK_REGISTER(front_door_implies_separation);
  BANDITCHECK_REGISTER(ucb_regret_is_root_kt);
  BANDITCHECK_REGISTER(c_ucb_regret_is_root_zt_when_benign);
  BANDITCHECK_REGISTER(c_ucb_regret_can_be_linear);
  BANDITCHECK_REGISTER(hac_ucb_regret_is_always_sublinear);
  BANDITCHECK_REGISTER(hac_ucb_regret_is_root_zt_when_benign);
  BANDITCHECK_REGISTER(hac_ucb_recovers_where_c_ucb_fails);
  BANDITCHECK_REGISTER(no_policy_is_best_in_both_worlds);
  BANDITCHECK_REGISTER(proof_steps_hold);
  BANDITCHECK_REGISTER(estimates_concentrate);
  return claims;
}

}  // namespace banditcheck
