#include <banditcheck/checks/conformance/check.hpp>
#include <banditcheck/checks/conformance/explain/diagnosis.hpp>
#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/conformance/runs/opening.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

#include <set>

#include "support/helpers.hpp"
#include "support/judging.hpp"
#include "support/policy_files.hpp"
#include "support/standard_policies.hpp"

namespace banditcheck {
namespace {

Strings explanations_in(const Judgement& judgement) {
  Strings names;
  for (const Explanation& found : judgement.diagnosis) {
    const auto& bug = found.behaviour.bug;
    names.push_back(!bug ? found.name()
                         : (found.fits.empty() ? "" : found.name() + " ") + bug->name);
  }
  return names;
}

Judgement explained(const std::string& policy, const AgentFactory& program) {
  return conform(program, {read_policy(policy)}).judgement;
}

class ConformHeavy : public testing::TestWithParam<const char*> {};

TEST_P(ConformHeavy, CatchesEveryKnownBugAndNamesIt) {
  Terms terms{read_policy(GetParam())};
  terms.explains = false;
  const std::vector<NamedFlaws> bugs = named_flaws(parse_policy(GetParam()));
  ASSERT_GT(bugs.size(), 15U);
  for (const NamedFlaws& bug : bugs) {
    const Conformance found = conform(plain_code(GetParam(), bug.flaws), terms);
    ASSERT_EQ(found.judgement.verdict(), "deviates") << bug.name;
    if (bug.flaws.slip == Flaws::Slip::no_reset) continue;  // No one run shows it.
    const auto is_named = [&](const Explanation& one) {
      return one.behaviour.bug.value_or(KnownBug()).name == bug.name;
    };
    EXPECT_TRUE(std::ranges::any_of(diagnose(log_of(found.witness), {terms, true, true}), is_named))
        << bug.name;
  }
}

TEST_P(ConformHeavy, PassesPlainCodeAndReachesEveryBranch) {
  for (const bool binary_rewards : {false, true}) {
    const Judgement judgement = verdict_on(
        plain_code(GetParam()), {read_policy(GetParam()), {}, {.binary_rewards = binary_rewards}});
    EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
    EXPECT_EQ(judgement.branches.unreached, Strings());
  }
}

INSTANTIATE_TEST_SUITE_P(Policies, ConformHeavy,
                         testing::Values("ucb", "ucb1", "c-ucb", "c-ucb:scale=4,clock=round",
                                         "c-ucb-2", "hac-ucb", "hac-ucb-star"));

TEST(SecondSetHeavy, IsCaughtInFull) {
  for (const SecondMutant& mutant : second_mutants())
    EXPECT_TRUE(is_caught(code_of(mutant), {read_policy(mutant.policy)}))
        << mutant.policy << ": " << mutant.quirk;
}

class LegalVariantsHeavy : public testing::TestWithParam<std::uint64_t> {};

TEST_P(LegalVariantsHeavy, Pass) {
  for (const SecondMutant& variant : legal_variants()) {
    const Terms terms{.policy = read_policy(variant.policy), .seed = GetParam()};
    const SearchResult result = search(*make_agent(variant), *make_judge(terms), {}, terms);
    EXPECT_EQ(
        result.branches
            .value_or(BranchLists{.reached = {}, .unreached = {"it deviates"}, .ruled_out = {}})
            .unreached,
        Strings())
        << variant.policy << ": " << variant.quirk;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, LegalVariantsHeavy, testing::Range<std::uint64_t>(1, 5));

class CatalogueHeavy : public testing::TestWithParam<std::pair<std::string, std::string>> {};

TEST_P(CatalogueHeavy, PassesPlainCodeAndCatchesAPlantedBug) {
  const auto& [name, bug] = GetParam();
  for (const bool is_other_way : {false, true}) {
    const Judgement correct = verdict_on(standard_policy(name, is_other_way ? "random ties" : ""),
                                         {read_policy(name), {}, {.binary_rewards = is_other_way}});
    EXPECT_EQ(correct.verdict(), "conforms") << describe(correct);
    EXPECT_GT(correct.mutants.value_or(MutantTally()).excluded, 10);
  }
  EXPECT_TRUE(is_caught(standard_policy(name, bug), {read_policy(name)})) << bug;
}

INSTANTIATE_TEST_SUITE_P(Policies, CatalogueHeavy,
                         testing::Values(std::pair{"ucb-tuned", "sample variance"},
                                         std::pair{"ucb-v", "clock"}, std::pair{"moss", "absolute"},
                                         std::pair{"kl-ucb", "rough root"},
                                         std::pair{"imed", "one more"},
                                         std::pair{"bayes-ucb", "clock"},
                                         std::pair{"explore-then-commit", "keeps learning"}));

TEST(SearchHeavy, PassesARoughRootAtTheToleranceThatItNeeds) {
  const Judgement judgement = verdict_on(standard_policy("kl-ucb", "rough root"),
                                         {read_policy("kl-ucb"), {Rational(1, 1000)}});
  EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
}

TEST(SearchHeavy, IsIncompleteOnHacUcbWithoutSteering) {
  const Judgement unsteered =
      verdict_on(plain_code("hac-ucb"), {.policy = read_policy("hac-ucb"), .steers = false});
  EXPECT_EQ(unsteered.verdict(), "incomplete") << describe(unsteered);
}

TEST(DiagnosisHeavy, FitsTheScaleAndTheClock) {
  for (const std::string actual : {"c-ucb:scale=4", "c-ucb:scale=3/2,clock=round", "ucb1"}) {
    const Judgement judgement = explained("c-ucb", plain_code(actual));
    EXPECT_EQ(explanations_in(judgement), Strings{actual});
    EXPECT_LE(judgement.deviation ? judgement.deviation->round : 99, 6) << actual;
  }
}

TEST(DiagnosisHeavy, NamesAKnownBug) {
  EXPECT_EQ(explanations_in(explained("ucb1", plain_code("ucb1", {Flaws::Slip::stale_indices}))),
            Strings{"stale-indices"});
}

TEST(DiagnosisHeavy, FindsAWrongScaleTogetherWithAKnownBug) {
  EXPECT_EQ(
      explanations_in(explained("ucb1", plain_code("ucb1:scale=7", {Flaws::Slip::stale_indices}))),
      Strings{"ucb:scale=7,clock=completed,unseen=first stale-indices"});
}

TEST(DiagnosisHeavy, OffersOnlyScalesThatSurviveAndARangeThatHoldsTheTruth) {
  for (const int scale : {20'000, 12'345, 3}) {
    const AgentFactory program = plain_code("ucb:scale=" + std::to_string(scale));
    const Judgement judgement = explained("ucb", program);
    ASSERT_FALSE(judgement.diagnosis.empty()) << scale;
    for (const Explanation& explanation : judgement.diagnosis) {
      ASSERT_FALSE(explanation.fits.empty()) << describe(judgement);
      EXPECT_TRUE(explanation.fits.front().values.contains(scale)) << describe(judgement);
      EXPECT_FALSE(is_caught(program, {explanation.behaviour.policy}));
    }
  }
}

TEST(DiagnosisHeavy, NamesTheFormulaThatAProgramFollows) {
  const std::string report = describe(
      conform(code_of(index_file("mean + sqrt(log10(t)/n)")), {index_file("mean + sqrt(log(t)/n)")})
          .judgement);
  EXPECT_NE(report.find("it behaves as `mean + sqrt(log10(t)/n)`"), std::string::npos) << report;
}

TEST(OneContextHeavy, StillTestsTheSwitch) {
  for (const std::string policy : {"hac-ucb", "hac-ucb-star"}) {
    for (const bool ties_first : {false, true}) {
      const Terms terms{read_policy(policy), {.ties_first = ties_first}, {.contexts = {1, 1}}};
      const Judgement correct = verdict_on(plain_code(policy), terms);
      EXPECT_EQ(correct.verdict(), "conforms") << describe(correct);
      EXPECT_TRUE(is_caught(plain_code(policy, {.lower_widths = 1e9, .upper_widths = 1e9}), terms))
          << policy;
    }
  }
}

TEST(WarmStartHeavy, LetsCorrectCodePassAndStillCatchesBugs) {
  for (const auto& [policy, warm_start] :
       {std::pair{"ucb1", 9}, {"ucb1", 2}, {"c-ucb", 500}, {"hac-ucb", 2000}}) {
    const Terms terms{read_policy(policy), {.warm_start = warm_start}, {.actions = {3, 3}}};
    const Judgement correct = verdict_on(plain_code(policy), terms);
    EXPECT_EQ(correct.verdict(), "conforms") << describe(correct);
    EXPECT_TRUE(is_caught(plain_code(policy, {.scale_factor = 2}), terms)) << policy;
  }
}

TEST(Conform, AssertionsFailWhenNothingWasJudged) {
  const RunSetup setup{2, 1, 10, {{1}, {1}}};
  EXPECT_TRUE(check_moves(plain_code("ucb"), "ucb", setup, {{0, 1}}, {.warm_start = 1}).passed);
  EXPECT_FALSE(check_moves(plain_code("ucb"), "ucb", setup, {{0, 1}}, {.warm_start = 2}).passed);
}

TEST(SearchHeavy, TiesFirstDemandsTheReferencesOwnMove) {
  const Terms strict{read_policy("ucb"), {.ties_first = true}, {.horizon = {1, 100}}};
  EXPECT_TRUE(is_caught(code_of(SecondMutant{"ucb", "last maximiser"}), strict));
  EXPECT_FALSE(is_caught(code_of(SecondMutant{"ucb", ""}), strict));
}

}  // namespace

}  // namespace banditcheck
