#pragma once

#include <banditcheck/theorems/claim.hpp>
#include <banditcheck/theorems/witnesses.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {

/// That a policy's √(K·T·L) rate is attained on the witness `family`, at K = 16 and 64. The
/// control plays the best action throughout.
inline Claims rate_is_attained(const std::string& theorem, const std::string& policy,
                               const std::string& family, const std::string& text) {
  const Hypothesis hardest{"K ≥ 16, and every gap is √(K·L/T) < 1/4", [](const Situation& at) {
                             const std::size_t actions = at.environment.actions();
                             const Rational gap = hardest_gap(actions, at.horizon);
                             const auto lesser = std::ranges::count(at.environment.gaps(), gap);
                             return actions >= 16 && gap < Rational(1, 4) &&
                                    static_cast<std::size_t>(lesser) == actions - 1;
                           }};
  const RegretStatement statement{text,
                                  Side::at_least,
                                  [](const Sizes& n) { return std::sqrt(n.K * n.T * n.L) / 4; },
                                  {witness(family), hardest}};
  Claims claims;
  for (const int actions : {16, 64}) {
    const std::string size = std::to_string(actions);
    const Case on{policy, std::string(family).append(":actions=").append(size), ten_to_the(5)};
    claims.push_back(regret_claim(
        std::string(theorem).append("-attained-k").append(size), theorem,
        "rate [poster], instance [derived]", statement, on,
        {"constant:action=" + std::to_string(actions - 1), on.environment, on.horizon}));
  }
  return claims;
}

}  // namespace banditcheck
