// Theorem 4.8. That C-UCB is linear on the same witness is among the claims of Theorem 4.5.
#include <banditcheck/theorems/claim.hpp>

#include <cmath>

namespace banditcheck {

Claims hac_ucb_recovers_where_c_ucb_fails() {
  const Hypothesis two_contexts{"Z = 2",
                                [](const Situation& at) { return at.environment.contexts() == 2; }};
  const RegretStatement statement{
      "R ≤ 4K + 5√T + 4√(2KTL)",
      Side::at_most,
      [](const Sizes& n) {
        return 4 * n.K + 5 * std::sqrt(n.T) + 4 * std::sqrt(2 * n.K * n.T * n.L);
      },
      {witness("simpson"), two_contexts, slack_at_most(Rational(1, 16))}};
  return {regret_claim("4.8-bound", "4.8", "rate [slides], instance [derived]", statement,
                       {"hac-ucb", "simpson", ten_to_the(9)}, {"c-ucb", "simpson", ten_to_the(9)})};
}

}  // namespace banditcheck
