// Theorem 4.3.
#include <banditcheck/theorems/attainment.hpp>

namespace banditcheck {
namespace {

double c_ucb_bound_for_exact_guess(const Sizes& n) {
  return 2 * n.Z + 6 * std::sqrt(n.Z * n.T * n.L) + n.L * std::sqrt(2 * n.T);
}

double c_ucb_bound(const Sizes& n) {
  return c_ucb_bound_for_exact_guess(n) + 2 * n.epsilon * (1 + std::sqrt(n.L)) * n.T;
}

}  // namespace

Claims c_ucb_regret_is_root_zt_when_benign() {
  const std::string source = "[slides], ε term [summary]";
  const RegretStatement statement{
      "R ≤ 2Z + 6√(ZTL) + L√(2T) + 2ε(1 + √L)T", Side::at_most, c_ucb_bound, {benign()}};
  const RegretStatement without_epsilon{
      "R ≤ 2Z + 6√(ZTL) + L√(2T)", Side::at_most, c_ucb_bound_for_exact_guess, {benign()}};
  const Case many_actions{"c-ucb", "needle:actions=2048", ten_to_the(6)};
  const Case wrong_guess{"c-ucb", "misled:epsilon=0.004", ten_to_the(12)};

  Claims claims{regret_claim("4.3-bound", "4.3", source, statement, many_actions,
                             {"ucb", many_actions.environment, many_actions.horizon}),
                {"4.3-wrong-guess", "4.3", source, RegretTrial{statement, wrong_guess},
                 RegretTrial{without_epsilon, wrong_guess}}};
  // Z = K on this witness.
  for (Claim& claim : rate_is_attained("4.3", "c-ucb", "separate", "R ≥ √(ZTL)/4")) {
    claims.push_back(std::move(claim));
  }
  return claims;
}

}  // namespace banditcheck
