#include <banditcheck/checks/simulation/outcome_table.hpp>
#include <banditcheck/reference/policy.hpp>

#include <algorithm>
#include <numeric>

#include "support/generators.hpp"
#include "support/helpers.hpp"

namespace banditcheck {
namespace {

using generate::between;
using Moves = std::vector<Action>;

Table even_guess(std::size_t actions) { return {actions, Row(2, Rational(1, 2))}; }

TEST(Policy, AnUnseenActionCountsAsOnePullThatPaidNothing) {
  Policy policy({}, even_guess(3), 100);
  policy.observe(0, 0, 0);
  EXPECT_EQ(policy.legal_moves(), (Moves{0, 1, 2}));
  policy.observe(1, 0, Rational(1, power(10, 40)));
  EXPECT_EQ(policy.legal_moves(), Moves{1});
}

TEST(Policy, Ucb1PlaysUnseenActionsFirst) {
  Policy policy(PolicySpec::ucb1(), even_guess(3), 100);
  policy.observe(1, 0, 1);
  EXPECT_EQ(policy.legal_moves(), (Moves{0, 2}));
}

TEST(Schedule, CountsExplorationInIntegers) {
  const auto quotas = [](const std::string& policy, std::size_t actions, Count horizon) {
    const Schedule schedule(parse_policy(policy), actions, horizon);
    return std::pair(schedule.quota(Phase::first_step), schedule.quota(Phase::second_step));
  };
  EXPECT_EQ(quotas("hac-ucb", 2, 10'000), std::pair(200L, 250L));
  EXPECT_EQ(quotas("hac-ucb", 2, 10'001), std::pair(201L, 252L));
  EXPECT_EQ(quotas("hac-ucb:explore=1/2", 2, 10'000), std::pair(100L, 125L));
  EXPECT_EQ(quotas("hac-ucb", 1, 100'000'000'000'001).first, 40'000'001);
  // √T/K + 1 is 2.5 and 3.5, which go to the even neighbour.
  EXPECT_EQ(quotas("hac-ucb-star", 2, 9).first, 2);
  EXPECT_EQ(quotas("hac-ucb-star", 2, 25).first, 4);
  EXPECT_EQ(quotas("hac-ucb-star", 2, 10).first, 3);
}

TEST(HacUcb, ReplacesItsGuessOnlyPastTwiceTheSlack) {
  // 2s = 1.2139… here, and each stray context adds 1/100 to the distance.
  for (const Count strays : {121, 122}) {
    const Table guess(2, Row{1, 0});
    Policy policy({.family = Family::hac_ucb}, guess, 10'000);
    policy.observe(0, 1, 0, strays);
    policy.observe(0, 0, 0, 200 - strays);
    policy.observe(1, 0, 0, 200);
    EXPECT_EQ(policy.position().guess == guess, strays == 121);
  }
}

TEST(HacUcb, SwitchesForGood) {
  Policy policy({.family = Family::hac_ucb}, Table(2, Row{1}), 1'000'000);
  for (const Count pulls : {2000, 500}) {
    policy.observe(0, 0, 0, pulls);
    policy.observe(1, 0, 1, pulls);
  }
  ASSERT_TRUE(policy.switched());
  policy.observe(1, 0, 0, 100'000);
  EXPECT_TRUE(policy.position().test_passes());
  EXPECT_TRUE(policy.switched());
}

TEST(Policy, RefusesWhatIsUndefined) {
  const Table sparse{Row{1, 0}, Row{0, 1}};
  EXPECT_TRUE(refuses([&] { Policy({.family = Family::c_ucb_2}, sparse, 9); }, "never reaches"));
  EXPECT_EQ(imbalances(Table(2, Row{1, 0})), (Row{1, 1}));
  EXPECT_TRUE(refuses([&] { Policy({.slack = 2}, sparse, 9); }, "another policy"));
  EXPECT_TRUE(refuses([&] { Policy({}, sparse, 9).observe(0, 0, 2); }, "[0, 1]"));
}

RC_GTEST_PROP(Policy, RelabellingChangesOnlyTies, ()) {
  const Environment environment = *generate::environment();
  const PolicySpec spec = *generate::policy_for(environment);
  const std::size_t actions = environment.actions();
  const std::size_t shift = *between<std::size_t>(0, actions - 1);
  const auto relabel = [&](Action action) { return (actions - 1 - action + shift) % actions; };
  Table guess(actions);
  for (Action a = 0; a < actions; ++a) {
    guess[relabel(a)] = Row(environment.guess()[a].rbegin(), environment.guess()[a].rend());
  }
  PolicySpec relabelled_spec = spec;
  if (spec.family == Family::constant) relabelled_spec.action = relabel(spec.action);

  const Count horizon = *between<Count>(1, 80);
  Policy policy(spec, environment.guess(), horizon);
  Policy relabelled(relabelled_spec, guess, horizon);
  const OutcomeTable table(environment);
  Random random(*between(0U, 1000U));
  for (Count round = 0; round < horizon; ++round) {
    Moves expected = policy.legal_moves();
    const auto& outcome = table[table.draw(random.pick(expected), random)];
    std::ranges::transform(expected, expected.begin(), relabel);
    std::ranges::sort(expected);
    RC_ASSERT(relabelled.legal_moves() == expected);
    policy.observe(outcome.action, outcome.context, *outcome.reward);
    relabelled.observe(relabel(outcome.action), environment.contexts() - 1 - outcome.context,
                       *outcome.reward);
  }
}

RC_GTEST_PROP(Policy, CUcbIsUcbWhenEachActionHasItsOwnContext, ()) {
  const auto actions = *between<std::size_t>(1, 4);
  Table identity(actions, Row(actions));
  for (Action a = 0; a < actions; ++a) identity[a][a] = 1;
  const Count horizon = *between<Count>(1, 60);
  const Rational scale(*between(0, 8), 4);
  const Clock clock = *rc::gen::element(Clock::horizon, Clock::round, Clock::completed);
  Policy plain({.scale = scale, .clock = clock}, identity, horizon);
  Policy causal({.family = Family::c_ucb, .scale = scale, .clock = clock}, identity, horizon);
  for (Count round = 0; round < horizon; ++round) {
    RC_ASSERT(causal.legal_moves() == plain.legal_moves());
    const Action action = plain.choose();
    const Rational reward(*between(0, 2), 2);
    plain.observe(action, action, reward);
    causal.observe(action, action, reward);
  }
}

}  // namespace
}  // namespace banditcheck
