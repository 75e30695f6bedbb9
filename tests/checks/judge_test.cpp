#include <banditcheck/checks/conformance/judging/judge.hpp>
#include <banditcheck/checks/simulation/outcome_table.hpp>
#include <banditcheck/reference/policy.hpp>

#include "support/generators.hpp"

namespace banditcheck {
namespace {

Judge judge_of(const PolicySpec& policy, const Table& guess, Count horizon,
               const Leniency& leniency) {
  return {policy, std::make_shared<PreparedGuess>(policy, guess), horizon, leniency};
}

RC_GTEST_PROP(Judge, WithoutToleranceAllowsWhatTheReferenceAllows, ()) {
  const Environment environment = *generate::environment();
  const PolicySpec spec = *generate::policy_for(environment);
  const Count horizon = *generate::between<Count>(1, 300);
  Policy reference(spec, environment.guess(), horizon);
  Judge any = judge_of(spec, environment.guess(), horizon, {.tolerance = 0});
  Judge first = judge_of(spec, environment.guess(), horizon, {.tolerance = 0, .ties_first = true});
  const OutcomeTable table(environment);
  Random random(*generate::between(0U, 1000U));
  for (Count round = 0; round < horizon; ++round) {
    RC_ASSERT(any.allowed() == reference.legal_moves());
    RC_ASSERT(first.allowed() == std::vector{reference.choose()});
    const auto& outcome = table[table.draw(random.pick(any.allowed()), random)];
    reference.observe(outcome.action, outcome.context, *outcome.reward);
    for (Judge* judge : {&any, &first})
      judge->record(outcome.action, outcome.context, *outcome.reward);
  }
}

TEST(Judge, FollowsBothBranchesOfACloseTest) {
  // After exploring, action 1 leads by its own index and action 0 by the pooled one. Their least
  // margin is 2·√(ln 10⁴ / 51) − 1, about −0.15.
  const auto allowed_with = [](const Rational& tolerance) {
    Judge judge =
        judge_of({.family = Family::hac_ucb_star}, {Row{0, 1}, Row{1, 0}}, 10'000, {tolerance});
    for (int pull = 0; pull < 51; ++pull) {
      judge.record(0, 0, 0);
      judge.record(1, 1, 1);
    }
    return judge.allowed();
  };
  EXPECT_EQ(allowed_with(Rational(1, 10)), std::vector<Action>{1});
  EXPECT_EQ(allowed_with(Rational(1, 5)), (std::vector<Action>{0, 1}));
}

TEST(Judge, AWarmStartDoesNotExcuseAnUnplayedAction) {
  Judge judge = judge_of(PolicySpec::ucb1(), Table(2, Row{1}), 10, {.warm_start = 3});
  for (int round = 0; round < 3; ++round) {
    EXPECT_TRUE(judge.accept(0));
    judge.record(0, 0, 1);
  }
  EXPECT_EQ(judge.allowed(), std::vector<Action>{1});
}

}  // namespace
}  // namespace banditcheck
