#include <banditcheck/theorems/coq_claims.hpp>

namespace banditcheck {

std::vector<CoqClaim> coq_claims() {
  const std::string graphs_exist = "graph_hypotheses_can_be_met";
  const std::string policies_exist = "every_rule_has_a_policy";
  const std::string any_policy = "the same bound for every policy";
  const std::string intercepts = "the same whenever Z meets every directed path from A to Y";
  return {{"3.3",
           "Its \"if\" alone, for every DAG",
           "[slides]",
           "if Z d-separates Y from A, every law is benign, with \"do nothing\"",
           {"separation_makes_benign_with_observation", graphs_exist},
           "the same whenever it does once the edges into A are cut",
           "cut_separation_is_enough_with_observation"},
          {"3.4",
           "Its \"if\" alone, for every DAG",
           "[slides]",
           "if Z d-separates Y from A once the edges into A are cut, every law is benign",
           {"separation_makes_benign_under_intervention", graphs_exist},
           intercepts,
           "interception_makes_benign"},
          {"3.5",
           "For every DAG",
           "[slides], sharper form [derived]",
           "the front-door criterion implies d-separation once the edges into A are cut",
           {"front_door_implies_separation", "sharper_front_door", graphs_exist},
           intercepts,
           "interception_implies_separation"},
          {"4.1",
           "The upper bound, in every case",
           "[summary]",
           "ucb: R ≤ 2K + 4√(2KTL)",
           {"ucb_regret_is_root_kt", policies_exist},
           any_policy,
           "any_policy_meets_ucb_bound"},
          {"4.3",
           "The upper bound, in every case",
           "[slides], ε term [summary], sharper form [derived]",
           "c-ucb, benign: R ≤ 2Z + 6√(ZTL) + L√(2T) + 2ε(1 + √L)T",
           {"c_ucb_regret_is_root_zt_when_benign", "sharper_c_ucb_regret", policies_exist},
           any_policy,
           "any_policy_meets_c_ucb_bound"},
          {"4.5",
           "For every K, Z, scale and clock",
           "[poster], [summary], instance and sharper form [derived]",
           "c-ucb on simpson: R ≥ T/120 from some horizon on",
           {"c_ucb_regret_can_be_linear", "sharper_linear_regret", policies_exist},
           any_policy,
           "any_policy_is_linear"},
          {"4.7a",
           "The upper bound, in every case",
           "rate [poster], constants [summary], sharper form [derived]",
           "hac-ucb, T ≥ 25K²: R ≤ 4K + 11·T^(3/4)·L·√(KZ) + 15√((K + Z)TL) + 5L√T",
           {"hac_ucb_regret_is_always_sublinear", "sharper_worst_case_regret", policies_exist},
           any_policy,
           "any_policy_meets_worst_case_bound"},
          {"4.7b",
           "The upper bound, in every case",
           "rate [poster], constants [derived]",
           "hac-ucb, benign, ε ≤ s: R ≤ 4K + 2Z + 1 + 5√T + 2Z√L + 4√(ZTL) + ε(1 + √L)T",
           {"hac_ucb_regret_is_root_zt_when_benign", "sharper_benign_regret", policies_exist},
           any_policy,
           "any_policy_meets_benign_bound"},
          {"4.8",
           "On simpson, for every K and s ≤ 1/16",
           "rate [slides], instance [derived]",
           "hac-ucb on simpson, Z = 2, s ≤ 1/16: R ≤ 4K + 5√T + 4√(2KTL)",
           {"hac_ucb_recovers_where_c_ucb_fails", policies_exist},
           any_policy,
           "any_policy_recovers"},
          {"6.2",
           "For every policy",
           "[poster], finite form and constants [derived]",
           "if always R ≤ C√(KT), then R ≥ (ln 2/256C)·√(KT) in some benign environment",
           {"no_policy_is_best_in_both_worlds", "a_good_worst_case_costs_benign_regret",
            "regrets_on_a_needle_pair_are_large", "shares_on_a_needle_pair_are_close"},
           "the bound on a needle pair's two regrets, for a player who peeks",
           "peeking_does_not_help"}};
}

std::vector<std::string> allowed_axioms() {
  return {"ClassicalDedekindReals.sig_forall_dec", "ClassicalDedekindReals.sig_not_dec",
          "Classical_Prop.classic", "FunctionalExtensionality.functional_extensionality_dep"};
}

}  // namespace banditcheck
