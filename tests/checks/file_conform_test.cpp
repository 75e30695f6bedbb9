#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/mutants/mutant_agent.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>

#include "support/helpers.hpp"
#include "support/standard_policies.hpp"

namespace banditcheck {
namespace {

Judgement judged_as_file(const std::string& policy, const AgentFactory& agent,
                         const Domain& domain = {}, const Leniency& leniency = {}) {
  return conform(agent, {catalogue_policy(policy), leniency, domain.binary_rewards}, domain)
      .judgement;
}

AgentFactory built_in_agent(const std::string& policy, const Flaws& flaws = {}) {
  return [=] { return std::make_unique<Mutant>(parse_policy(policy), flaws); };
}

class CatalogueHeavy : public testing::TestWithParam<std::pair<std::string, std::string>> {};

TEST_P(CatalogueHeavy, PassesPlainCodeAndCatchesAPlantedBug) {
  const auto& [name, bug] = GetParam();
  for (const bool is_other_way : {false, true}) {
    const Judgement correct =
        judged_as_file(name, standard_policy(name, is_other_way ? "random ties" : ""),
                       {.binary_rewards = is_other_way});
    EXPECT_EQ(correct.verdict(), "conforms") << describe(correct);
    EXPECT_GT(correct.mutants.value_or(MutantTally()).excluded, 10);
  }
  EXPECT_TRUE(search(*standard_policy(name, bug)(), {catalogue_policy(name)}, {}).deviates())
      << bug;
}

INSTANTIATE_TEST_SUITE_P(Policies, CatalogueHeavy,
                         testing::Values(std::pair{"ucb-tuned", "sample variance"},
                                         std::pair{"ucb-v", "clock"}, std::pair{"moss", "absolute"},
                                         std::pair{"kl-ucb", "rough root"},
                                         std::pair{"imed", "one more"},
                                         std::pair{"bayes-ucb", "clock"},
                                         std::pair{"explore-then-commit", "keeps learning"}));

TEST(FileConformHeavy, PassesARoughRootAtTheToleranceThatItNeeds) {
  const Judgement judgement =
      judged_as_file("kl-ucb", standard_policy("kl-ucb", "rough root"), {}, {Rational(1, 1000)});
  EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
}

TEST(FileConformHeavy, PassesHacUcbOnlyWithSteering) {
  const Judgement steered = judged_as_file("hac-ucb", built_in_agent("hac-ucb"));
  EXPECT_EQ(steered.verdict(), "conforms") << describe(steered);
  EXPECT_EQ(steered.branches.unreached, Strings());
  const Judgement unsteered = conform(built_in_agent("hac-ucb"),
                                      {.policy = catalogue_policy("hac-ucb"), .steers = false}, {})
                                  .judgement;
  EXPECT_EQ(unsteered.verdict(), "incomplete") << describe(unsteered);
}

TEST(FileConformHeavy, CatchesEveryBugOfTheBuiltInHacUcb) {
  const PolicySpec built_in = parse_policy("hac-ucb");
  ASSERT_EQ(known_bugs(built_in).size(), 65U);
  for (const KnownBug& bug : known_bugs(built_in)) {
    Mutant mutant(built_in, bug.flaws);
    EXPECT_TRUE(search(mutant, {catalogue_policy("hac-ucb")}, {}).deviates()) << bug.name;
  }
}

TEST(FileJudge, AllowsEitherSideOfACloseComparisonUnlessItGuardsADivision) {
  const auto allowed_after = [](const std::string& index, const Rational& reward) {
    const auto judge =
        judges_for(parse_policy_file("test", R"({"phases": [{"maximise": ")" + index + "\"}]}"),
                   Table(2, Row{1}), {})(10);
    judge->record(0, 0, reward);
    return judge->allowed();
  };
  const Rational half(1, 2);
  EXPECT_EQ(allowed_after("mean > 1/2 ? 9 : action", half), (std::vector<Action>{0, 1}));
  EXPECT_EQ(allowed_after("mean > 1/2 ? 9 : action", half - Rational(1, 1'000'000)),
            std::vector<Action>{1});
  EXPECT_EQ(allowed_after("n > 1 ? 9 : action", half), std::vector<Action>{1});
  EXPECT_EQ(allowed_after("mean > 0 ? 1/mean : action", 0), std::vector<Action>{1});
}

TEST(FileConformHeavy, IsIncompleteWhenAPhaseIsBeyondItsRuns) {
  const PolicyFile late = parse_policy_file(
      "late", R"({"phases": [{"maximise": "-n", "while": "t < 2e6"}, {"maximise": "mean"}]})");
  const Judgement judgement =
      conform([&] { return std::make_unique<MutantAgent>(DerivedMutant{late}); }, {late}, {})
          .judgement;
  EXPECT_EQ(judgement.verdict(), "incomplete") << describe(judgement);
}

TEST(FileConformHeavy, NamesTheFormulaThatAProgramFollows) {
  const auto file = [](const std::string& index) {
    return parse_policy_file(index,
                             R"({"phases": [{"play": "n < 1"}, {"maximise": ")" + index + "\"}]}");
  };
  const auto actual = [&] {
    return std::make_unique<MutantAgent>(DerivedMutant{file("mean + sqrt(log10(t)/n)")});
  };
  const std::string report =
      describe(conform(actual, {file("mean + sqrt(log(t)/n)")}, {}).judgement);
  EXPECT_NE(report.find("it behaves as `mean + sqrt(log10(t)/n)`"), std::string::npos) << report;
}

}  // namespace

}  // namespace banditcheck
