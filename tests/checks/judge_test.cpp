#include <banditcheck/checks/conformance/judge/exact_judge.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/simulation/outcome_table.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/reference/policy.hpp>

#include <fmt/format.h>

#include "support/generators.hpp"
#include "support/helpers.hpp"
#include "support/policy_files.hpp"

namespace banditcheck {
namespace {

Ways ways_of(const PolicyFile& policy, const Table& guess, Count horizon,
             const Leniency& leniency = {}) {
  return WaysMaker(policy, leniency)(make_setup(guess, horizon),
                                     std::make_shared<const Table>(guess));
}

RC_GTEST_PROP(Judge, WithoutToleranceAllowsWhatTheReferenceAllows, ()) {
  const Environment environment = *generate::environment();
  const PolicySpec spec = *generate::policy_for(environment);
  const Count horizon = *generate::between<Count>(1, 300);
  Policy reference(spec, environment.guess(), horizon);
  const std::array<Leniency, 2> leniencies{
      {{.tolerance = 0}, {.tolerance = 0, .ties_first = true}}};
  Ways any = ways_of(file_of(spec), environment.guess(), horizon, leniencies[0]);
  Ways first = ways_of(file_of(spec), environment.guess(), horizon, leniencies[1]);
  Ways usual = ways_of(file_of(spec), environment.guess(), horizon);
  const OutcomeTable table(environment);
  Random random(*generate::between(0U, 1000U));
  for (Count round = 0; round < horizon; ++round) {
    RC_ASSERT(allowed_moves(any, leniencies[0]) == reference.legal_moves());
    RC_ASSERT(allowed_moves(first, leniencies[1]) == std::vector{reference.choose()});
    RC_ASSERT(std::ranges::includes(allowed_moves(usual, {}), reference.legal_moves()));
    const auto& outcome = table[table.draw(random.pick(reference.legal_moves()), random)];
    reference.observe(outcome.action, outcome.context, *outcome.reward);
    for (Ways* ways : {&any, &first, &usual})
      ways->record({outcome.action, outcome.context, outcome.reward->to_double()}, outcome.reward);
  }
}

TEST(Judge, WithoutToleranceOrdersMeansHoweverClose) {
  const Rational half(1, 2);
  const Rational more = half + power_of_ten(-200);
  for (const char* name : {"ucb", "c-ucb"}) {
    Ways ways = ways_of(read_policy(name), {Row{1, 0}, Row{0, 1}}, 10, {0});
    ways.record({0, 0, 0.5}, &half);
    ways.record({1, 1, 0.5}, &more);
    EXPECT_EQ(allowed_moves(ways, {0}), std::vector<Action>{1}) << name;
  }
}

TEST(Judge, FollowsBothBranchesOfACloseTest) {
  // After exploring, action 1 leads by its own index and action 0 by the pooled one. Their least
  // margin is 2·√(ln 10⁴ / 51) − 1, about −0.15.
  const auto allowed_with = [](const Rational& tolerance) {
    Ways ways = ways_of(read_policy("hac-ucb-star"), {Row{0, 1}, Row{1, 0}}, 10'000, {tolerance});
    for (int pull = 0; pull < 51; ++pull) {
      ways.record({0, 0, 0});
      ways.record({1, 1, 1});
    }
    return allowed_moves(ways, {tolerance});
  };
  EXPECT_EQ(allowed_with(Rational(1, 10)), std::vector<Action>{1});
  EXPECT_EQ(allowed_with(Rational(1, 5)), (std::vector<Action>{0, 1}));
}

TEST(Judge, AWarmStartDoesNotExcuseAnUnplayedActionNorAddToAQuota) {
  Ways ucb1 = ways_of(read_policy("ucb1"), Table(2, Row{1}), 10);
  for (int round = 0; round < 3; ++round) ucb1.record({0, 0, 1});
  EXPECT_EQ(allowed_moves(ucb1, {}), std::vector<Action>{1});
  // The steps have 20 and 5 pulls.
  Ways hac = ways_of(read_policy("hac-ucb"), Table(2, Row{1}), 100);
  for (int round = 0; round < 45; ++round) hac.record({round < 25 ? 0U : 1U, 0, 1});
  EXPECT_EQ(allowed_moves(hac, {}), std::vector<Action>{1});
}

/// Whether both sides of a condition are legal, after action 0 has had these rewards.
bool is_close(const std::string& condition, const std::vector<double>& rewards,
              const std::string& state = "0") {
  Ways ways =
      ways_of(file_with(fmt::format(R"json({{"state": {{"x": {{"start": 0, "update": "{}"}}}},
      "phases": [{{"maximise": "action == 1 ? 1 : ({} ? 2 : 0)"}}]}})json",
                                    state, condition)),
              Table(2, Row{1}), 400);
  for (const double reward : rewards) ways.record({0, 0, reward});
  return allowed_moves(ways, {}).size() == 2;
}

TEST(CloseDecisions, AreThoseThatPlainCodeCouldTakeEitherWay) {
  EXPECT_TRUE(is_close("mean < 0.6", {1, 0, 1, 0, 1}));
  EXPECT_TRUE(is_close("mean > 1/2", {1, 0, 1, 0, 1, 0}));
  EXPECT_TRUE(is_close("total >= 0.3", {0.1, 0.2}));
  EXPECT_TRUE(is_close("x >= 0.3", {1, 1, 1}, "x + 0.1"));
  EXPECT_TRUE(is_close("x >= 1/2", {1, 0, 1, 0, 1, 0}, "mean"));
  EXPECT_TRUE(is_close("ceil(0.07*T/4) == 7", {}));
  EXPECT_TRUE(is_close("floor(t^(1/3)) == 2", std::vector<double>(7)));
  EXPECT_TRUE(is_close("t*49/49 >= 1", {}));
  EXPECT_TRUE(is_close("variance > 0", {0.3, 0.3, 0.3}));
}

TEST(CloseDecisions, AreNeverBetweenNumbersThatAllCodeGetsExactly) {
  EXPECT_FALSE(is_close("mean < 0.600001", {1, 0, 1, 0, 1}));
  EXPECT_FALSE(is_close("n > 1", {1}));
  EXPECT_FALSE(is_close("total > 0", {0, 0}));
  EXPECT_FALSE(is_close("total > 0", {1e-10}));
  EXPECT_FALSE(is_close("total >= 2", {1, 0, 1}));
  EXPECT_FALSE(is_close("mean == 1", {1, 1, 1}));
  EXPECT_FALSE(is_close("x == 2", {0, 0}, "reward == 0 ? x + 1 : 0"));
  EXPECT_FALSE(is_close("x == 2", {0.7, 0.7}, "x + (reward >= 0.7)"));
  EXPECT_FALSE(is_close("x >= 1.5", {1, 0.5}, "x + reward"));
  EXPECT_FALSE(is_close("t == 2^x", {1}, "x + 1"));
  EXPECT_FALSE(is_close("t == 3*floor(t/3)", {1, 1}));
  EXPECT_FALSE(is_close("ceil(4*sqrt(T)/K) == 40", {}));
  EXPECT_FALSE(is_close("mean == max_a(mean)", {0.1, 0.2, 0.4}));
  EXPECT_FALSE(is_close("max_a(mean) - mean > 0", {0.1, 0.2, 0.4}));
}

TEST(CloseDecisions, LeaveOutASideThatHasNoValue) {
  EXPECT_FALSE(is_close("(mean > 0.5 ? 1/(mean - 0.5) : 0) > 1", {1, 0, 1, 0}));
}

TEST(CloseDecisions, KeepOneSideOfAConstantForTheWholeRun) {
  Ways ways =
      ways_of(read_policy(data_file("verdicts/seven-per-cent.json")), Table(4, Row{1}), 400);
  for (Action round = 0; round < 28; ++round)
    ways.record({round % 4, 0, round % 4 == 0 ? 1.0 : 0.0});
  EXPECT_EQ(allowed_moves(ways, {}).size(), 4U);
  ways.keep_if([](Way& way) { return way.allows(1); });
  ways.record({1, 0, 0});
  EXPECT_EQ(allowed_moves(ways, {}), (std::vector<Action>{0, 2, 3}));
}

TEST(Drift, LosesAChaoticRunAndKeepsAContractingOne) {
  const auto is_lost_under = [](const std::string& update) {
    Ways ways = ways_of(file_with(R"({"state": {"x": {"start": 0.3, "update": ")" + update +
                                  R"("}}, "phases": [{"maximise": "x"}]})"),
                        Table(2, Row{1}), 1000);
    for (int round = 0; round < 1000; ++round) ways.record({0, 0, round % 2 == 0 ? 0.0 : 1.0});
    return ways.is_lost();
  };
  EXPECT_TRUE(is_lost_under("3.9*x*(1 - x)"));
  EXPECT_FALSE(is_lost_under("x + 0.1*(reward - x)"));
}

}  // namespace

}  // namespace banditcheck
