#include <gtest/gtest.h>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/ruled_out.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

namespace banditcheck {
namespace {

/// The branches that runs reach under the search's steering, and under extreme rewards, which
/// know nothing of what is said to be ruled out.
Branches reached_within(const Referee& referee, const Domain& domain) {
  Mutant correct(referee.policy.built_in(), {});
  Planner planner(referee.policy.built_in(), domain, referee.leniency, 1);
  Random random(1);
  Branches reached;
  for (std::size_t run = 0; run < 24; ++run) {
    Scenario scenario = planner.ordinary(random.uniform());
    if (run % 2 == 0) {
      scenario.aim = Scenario::Aim::none;
      for (auto& row : scenario.rewards) std::ranges::fill(row, random.below(2));
    } else if (referee.policy.built_in().is_adaptive() && run < 2 * Threshold::kinds) {
      scenario = planner.test_boundary(Threshold::numbered(run / 2)).value_or(scenario);
    }
    referee.play(correct, scenario, Random(run), reached);
  }
  return reached;
}

class RuledOutHeavy : public testing::TestWithParam<const char*> {};

TEST_P(RuledOutHeavy, IsNeverReached) {
  const Referee referee{parse_policy(GetParam())};
  int excluding_domains = 0;
  for (const Range actions : {Range{1, 1}, {2, 2}, {3, 6}}) {
    for (const Range contexts : {Range{1, 1}, {2, 2}, {1, 3}}) {
      for (const Range horizon :
           {Range{1, 1}, {2, 7}, {20, 30}, {36, 37}, {100, 200}, {2000, 2000}}) {
        const Domain domain{actions, contexts, horizon};
        const Branches out = ruled_out(referee.policy.built_in(), domain, {});
        if (out.none()) continue;
        ++excluding_domains;
        EXPECT_EQ(names_of(out & reached_within(referee, domain)), Strings())
            << "K from " << actions.low << ", Z to " << contexts.high << ", T to " << horizon.high;
      }
    }
  }
  EXPECT_GT(excluding_domains, 10);
}

INSTANTIATE_TEST_SUITE_P(Policies, RuledOutHeavy,
                         testing::Values("ucb", "ucb1", "c-ucb", "c-ucb-2", "hac-ucb",
                                         "hac-ucb-star", "hac-ucb:slack=0",
                                         "hac-ucb:slack=1/8,explore=1/4"));

TEST(RuledOut, LooksAtEverySizeSinceExplorationIsRoundedUp) {
  // At T = 26, two actions explore for 28 rounds.
  const PolicySpec policy = parse_policy("hac-ucb");
  const Branches pooled = branches({Branch::pooled_move});
  EXPECT_TRUE((ruled_out(policy, {{2, 2}, {2, 2}, {26, 26}}, {}) & pooled).any());
  // At T = 31, five actions explore for 35 rounds, and six for 30.
  EXPECT_TRUE((ruled_out(policy, {{5, 6}, {2, 2}, {31, 31}}, {}) & pooled).none());
}

}  // namespace

}  // namespace banditcheck
