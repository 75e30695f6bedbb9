#include <banditcheck/checks/exact/evaluation.hpp>
#include <banditcheck/checks/simulation/paper/simulator.hpp>
#include <banditcheck/checks/statistics/clopper_pearson.hpp>

#include "support/generators.hpp"
#include "support/helpers.hpp"

namespace banditcheck {
namespace {

ExactResult exactly(const PolicySpec& policy, const Environment& environment, Count horizon) {
  StateBudget budget;
  return evaluate_exactly(file_of(policy), environment, horizon, budget, {.wants_law = true});
}

TEST(Exact, MatchesAnIndependentEvaluationDigitForDigit) {
  const auto rows = data_rows("environments/exact-regret.csv");
  EXPECT_EQ(rows.size(), 8U);
  for (const Strings& row : rows) {
    const auto loaded = EnvironmentLoader().load(data_file("environments/" + row[0]), {});
    StateBudget budget;
    EXPECT_EQ(evaluate_exactly(read_policy(row[1]), loaded->environment, std::stol(row[2]), budget)
                  .regret.to_string(),
              row[3]);
  }
}

/// Adds up every sequence of outcomes that the reference can meet.
void enumerate(const Policy& policy, const Environment& environment, const Rational& chance,
               ExactResult& total) {
  const Position now = policy.position();
  if (now.history.rounds == now.horizon) {
    Rational regret;
    for (Action a = 0; a < environment.actions(); ++a)
      regret += now.history.actions[a].count * environment.gaps()[a];
    total.law[regret] += chance;
    total.regret += chance * regret;
    if (policy.switched()) total.switch_chance += chance;
    return;
  }
  const Action action = policy.choose();
  for (Context z = 0; z < environment.contexts(); ++z) {
    if (environment.marginals()[action][z] == 0) continue;
    for (const auto& [reward, probability] : environment.rewards()[action][z].atoms()) {
      Policy next = policy;
      next.observe(action, z, reward);
      enumerate(next, environment, chance * environment.marginals()[action][z] * probability,
                total);
    }
  }
}

bool equals_enumeration(const PolicySpec& policy, const Environment& environment, Count horizon) {
  ExactResult expected;
  enumerate({policy, environment.guess(), horizon}, environment, 1, expected);
  const ExactResult found = exactly(policy, environment, horizon);
  return found.law == expected.law && found.regret == expected.regret &&
         found.switch_chance == expected.switch_chance;
}

RC_GTEST_PROP(Exact, EqualsTheSumOverEveryRunOfTheReference, ()) {
  const Environment environment = *generate::environment({.most_actions = 3, .most_contexts = 2});
  RC_ASSERT(equals_enumeration(*generate::policy_for(environment), environment,
                               *generate::between<Count>(1, 5)));
}

TEST(ExactHeavy, FollowsASwitchAndANewGuess) {
  const RewardLaw never = RewardLaw::bernoulli(0);
  const RewardLaw nearly = RewardLaw::bernoulli({9, 10});
  const Environment environment(Table{Row{1, 0}, Row{0, 1}, Row{1, 0}},
                                {{never, never}, {never, never}, {RewardLaw::bernoulli(1), nearly}},
                                Table(3, Row{0, 1}));
  const PolicySpec policy = parse_policy("hac-ucb:slack=0,explore=3");
  EXPECT_TRUE(equals_enumeration(policy, environment, 3000));
  EXPECT_EQ(exactly(policy, environment, 3000).switch_chance, 1);
}

TEST(Exact, StopsWhenItsBudgetIsSpent) {
  StateBudget budget(1000);
  const Environment environment = named_environment("simpson", {}).environment;
  EXPECT_THROW(evaluate_exactly(read_policy("ucb"), environment, 100, budget), BudgetSpent);
}

/// Whether simulated runs, drawing from `sampled`, fit the exact law on `environment`.
bool simulator_fits(const PolicySpec& policy, const Environment& environment,
                    const Environment& sampled, Count horizon, Count shortest_leap) {
  constexpr std::uint64_t runs = 10'000;
  constexpr double alpha = 1e-7;
  const ExactResult exact = exactly(policy, environment, horizon);
  const OutcomeTable table(sampled);
  const Game game(policy, table, horizon);
  std::map<std::vector<Count>, Count> by_pulls;
  for (std::uint64_t run = 0; run < runs; ++run) {
    RandomOutcomes chance(table, Random(run));
    ++by_pulls[play(game, chance, {.shortest_leap = shortest_leap}).pulls];
  }
  std::map<Rational, Count> seen;
  Sample sample{.range = environment.trivial_bound(horizon).to_double()};
  for (const auto& [pulls, times] : by_pulls) {
    Rational regret;
    for (Action a = 0; a < pulls.size(); ++a) regret += pulls[a] * environment.gaps()[a];
    if (!exact.law.contains(regret)) return false;
    seen[regret] += times;
    for (Count i = 0; i < times; ++i) sample.add(regret.to_double());
  }
  Count runs_so_far = 0;
  Rational chance_so_far;
  for (const auto& [regret, chance] : exact.law) {
    runs_so_far += seen[regret];
    chance_so_far += chance;
    if (!clopper_pearson(runs_so_far, runs, alpha).contains(chance_so_far.to_double()))
      return false;
  }
  return sample.interval(alpha).contains(exact.regret.to_double());
}

RC_GTEST_PROP(OracleHeavy, TheSimulatorsLawIsTheExactOne, ()) {
  const Environment environment = *generate::environment({.most_actions = 2, .most_contexts = 2});
  RC_ASSERT(simulator_fits(*generate::policy_for(environment), environment, environment,
                           *generate::between<Count>(1, 14), *rc::gen::element<Count>(0, 2)));
}

TEST(OracleHeavy, APlantedBiasInTheSamplerIsCaught) {
  const auto with_best = [](const Rational& mean) {
    return Environment(Table(2, Row{1}),
                       {{RewardLaw::bernoulli({1, 4})}, {RewardLaw::bernoulli(mean)}});
  };
  const Environment fair = with_best({3, 4});
  for (const Count shortest_leap : {0, 2}) {
    EXPECT_TRUE(simulator_fits({}, fair, fair, 50, shortest_leap));
    EXPECT_FALSE(simulator_fits({}, fair, with_best({77, 100}), 50, shortest_leap));
  }
}

}  // namespace
}  // namespace banditcheck
