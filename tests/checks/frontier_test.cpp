#include <banditcheck/checks/exact/evaluation.hpp>
#include <banditcheck/checks/exact/frontier.hpp>
#include <banditcheck/theorems/witnesses.hpp>

#include <algorithm>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

NeedlePair pair_of_three() { return {3, Rational(1, 8), 0}; }

/// The regrets of every deterministic policy, where each may react to every action and reward.
std::vector<RegretPair> every_policy(const Environment& benign, const Environment& decoyed,
                                     int rounds) {
  if (rounds == 0) return {{}};
  const std::vector<RegretPair> later = every_policy(benign, decoyed, rounds - 1);
  std::vector<RegretPair> all;
  for (Action a = 0; a < benign.actions(); ++a) {
    const Rational& p = benign.means()[a];
    const Rational& q = decoyed.means()[a];
    for (const RegretPair& won : later) {
      for (const RegretPair& lost : later) {
        all.push_back({benign.gaps()[a] + p * won.benign + (1 - p) * lost.benign,
                       decoyed.gaps()[a] + q * won.decoyed + (1 - q) * lost.decoyed});
      }
    }
  }
  return all;
}

TEST(Frontier, EqualsBruteForceOverAllPolicies) {
  const NeedlePair pair = pair_of_three();
  const auto policies = every_policy(needle(3, pair.gap), needle(3, pair.gap, 0), 3);
  ASSERT_EQ(policies.size(), 2187U);
  StateBudget budget;
  const auto curve = trade_off_curve(pair, 3, budget);
  for (int twentieths = 0; twentieths <= 20; ++twentieths) {
    const Rational weight(twentieths, 20);
    const auto cost = [&weight](const RegretPair& regrets) { return regrets.weighted(weight); };
    const Rational least = cost(std::ranges::min(policies, {}, cost));
    EXPECT_TRUE(cost(best_response(pair, 3, weight, budget)) == least) << twentieths;
    EXPECT_TRUE(cost(std::ranges::min(curve, {}, cost)) == least) << twentieths;
  }
}

bool is_on_or_above(const std::vector<RegretPair>& curve, const RegretPair& point) {
  const auto is_below = [&point](const RegretPair& left, const RegretPair& right) {
    return (right.benign - left.benign) * (point.decoyed - left.decoyed) <
           (right.decoyed - left.decoyed) * (point.benign - left.benign);
  };
  return std::ranges::adjacent_find(curve, is_below) == curve.end();
}

TEST(FrontierHeavy, NoShippedPolicyLiesBelowIt) {
  constexpr Count horizon = 12;
  const NeedlePair pair = pair_of_three();
  StateBudget budget;
  const auto curve = trade_off_curve(pair, horizon, budget);
  EXPECT_FALSE(is_on_or_above(curve, {Rational(1, 4), Rational(1, 4)}));
  for (const char* name : {"ucb", "ucb1", "c-ucb", "hac-ucb", "hac-ucb-star", "constant:action=0",
                           "constant:action=2"}) {
    const auto regret = [&](std::optional<Action> decoy) {
      return evaluate_exactly(read_policy(name), needle(3, pair.gap, decoy), horizon, budget)
          .regret;
    };
    EXPECT_TRUE(is_on_or_above(curve, {regret({}), regret(0)})) << name;
  }
  for (const char* name : {"uniform", "corral", "corral-as-published"}) {
    const auto at_least = [&](const std::string& decoy) {
      return Rational::from_double(simulate(name, "needle:actions=3,gap=1/8" + decoy, horizon, 3000)
                                       .regret.interval(1e-6)
                                       .low);
    };
    EXPECT_TRUE(is_on_or_above(curve, {at_least(""), at_least(",decoy=0")})) << name;
  }
}

}  // namespace
}  // namespace banditcheck
