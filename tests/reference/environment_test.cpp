#include <banditcheck/checks/pooling/inspection/confounding.hpp>
#include <banditcheck/reference/benign.hpp>

#include "support/generators.hpp"
#include "support/helpers.hpp"

namespace banditcheck {
namespace {

TEST(Benign, EqualMeansAreNotEnough) {
  const Environment environment(
      Table(2, Row{1}), {{RewardLaw::bernoulli({1, 2})}, {RewardLaw({{Rational(1, 2), 1}})}});
  EXPECT_FALSE(is_benign(environment));
  EXPECT_FALSE(find_mean_disagreement(environment).has_value());
}

TEST(Benign, IgnoresContextsThatAnActionNeverReaches) {
  const RewardLaw never = RewardLaw::bernoulli(0);
  const RewardLaw always = RewardLaw::bernoulli(1);
  EXPECT_TRUE(is_benign({Table{Row{1, 0}, Row{0, 1}}, {{never, never}, {always, always}}}));
}

RC_GTEST_PROP(Benign, TheWitnessAndTheWorstPairAreReal, ()) {
  const Environment environment = *generate::environment();
  const auto witness = find_law_disagreement(environment);
  const auto worst = find_worst_pair(environment);
  RC_ASSERT(witness.has_value() == worst.has_value());
  if (!witness || !worst) return;
  for (const Disagreement found : {*witness, worst->where}) {
    const Context z = found.context;
    RC_ASSERT(environment.marginals()[found.first][z] * environment.marginals()[found.second][z] >
              0);
    RC_ASSERT(environment.rewards()[found.first][z] != environment.rewards()[found.second][z]);
  }
}

RC_GTEST_PROP(Benign, PoolingWithAnExactGuessFindsTheTrueMeans, ()) {
  const Environment environment =
      *generate::environment({.is_benign = true, .has_exact_guess = true});
  RC_ASSERT(is_benign(environment));
  RC_ASSERT(pooled_means(environment).values == environment.means());
}

TEST(Misranking, NamesTheBestActionPassedOver) {
  const auto found = find_misrankings({1, 2, 3, 4}, {5, 1, 2, 9});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(std::pair(found[0].overrated, found[0].better), std::pair(0UL, 2UL));
  EXPECT_EQ(find_misrankings({1, 2}, {7, 7}).size(), 1U);
}

TEST(Environment, RefusesTablesThatAreNotLaws) {
  const RewardTable rewards{{RewardLaw::bernoulli(0)}};
  EXPECT_TRUE(refuses([&] { Environment(Table{Row{2}}, rewards); }, "sum to 1"));
  EXPECT_TRUE(refuses([&] { Environment(Table{Row{1, 0}}, rewards); }, "shape"));
  EXPECT_TRUE(refuses([] { RewardLaw({{2, 1}}); }, "[0, 1]"));
}

}  // namespace
}  // namespace banditcheck
