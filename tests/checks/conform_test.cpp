#include <banditcheck/checks/conformance/check.hpp>
#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>

#include "support/helpers.hpp"
#include "support/second_mutants.hpp"

namespace banditcheck {
namespace {

AgentFactory plain(const std::string& policy, const Flaws& flaws = {}) {
  return [=] { return std::make_unique<Mutant>(parse_policy(policy), flaws); };
}

Judgement judged(const std::string& policy, const AgentFactory& agent, const Domain& domain = {}) {
  return conform(agent, {parse_policy(policy), {}, domain.binary_rewards}, domain).judgement;
}

Strings explanations_in(const Judgement& judgement) {
  Strings names;
  for (const Explanation& found : judgement.diagnosis)
    names.push_back(found.policy.name() + (found.bug ? " " + found.bug->name : ""));
  return names;
}

class ConformHeavy : public testing::TestWithParam<const char*> {};

TEST_P(ConformHeavy, CatchesEveryKnownBug) {
  const Referee referee{parse_policy(GetParam())};
  ASSERT_FALSE(known_bugs(referee.policy.built_in()).empty());
  for (const KnownBug& bug : known_bugs(referee.policy.built_in())) {
    Mutant mutant(referee.policy.built_in(), bug.flaws);
    EXPECT_TRUE(search(mutant, referee, {}).deviates()) << bug.name;
  }
}

TEST_P(ConformHeavy, PassesPlainCodeAndReachesEveryBranch) {
  for (const bool binary_rewards : {false, true}) {
    const Judgement judgement =
        judged(GetParam(), plain(GetParam()), {.binary_rewards = binary_rewards});
    EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
    EXPECT_EQ(judgement.branches.reached, names_of(branches_of(judgement.policy.built_in())));
  }
}

INSTANTIATE_TEST_SUITE_P(Policies, ConformHeavy,
                         testing::Values("ucb", "ucb1", "c-ucb", "c-ucb:scale=4,clock=round",
                                         "c-ucb-2", "hac-ucb", "hac-ucb-star",
                                         "hac-ucb:slack=1/2,explore=2"));

TEST(SecondSetHeavy, IsCaughtInFull) {
  for (const SecondMutant& mutant : second_mutants()) {
    EXPECT_TRUE(search(*make_agent(mutant), {parse_policy(mutant.policy)}, {}).deviates())
        << mutant.policy << ": " << mutant.quirk;
  }
}

class LegalVariantsHeavy : public testing::TestWithParam<std::uint64_t> {};

TEST_P(LegalVariantsHeavy, Pass) {
  for (const SecondMutant& variant : legal_variants()) {
    const Referee referee{.policy = parse_policy(variant.policy), .seed = GetParam()};
    const SearchResult result = search(*make_agent(variant), referee, {});
    EXPECT_FALSE(result.deviates()) << variant.policy << ": " << variant.quirk;
    EXPECT_EQ(names_of(branches_of(referee.policy.built_in()) & ~result.reached), Strings())
        << variant.quirk;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, LegalVariantsHeavy, testing::Range<std::uint64_t>(1, 21));

TEST(DiagnosisHeavy, FitsTheScaleAndTheClock) {
  for (const std::string actual : {"c-ucb:scale=4", "c-ucb:scale=3/2,clock=round", "ucb1"}) {
    const Judgement judgement = judged("c-ucb", plain(actual));
    EXPECT_EQ(explanations_in(judgement), Strings{actual});
    EXPECT_LE(judgement.deviation ? judgement.deviation->round : 99, 6) << actual;
  }
}

TEST(DiagnosisHeavy, NamesAKnownBug) {
  const Judgement judgement = judged("ucb1", plain("ucb1", {Flaws::Slip::stale_indices}));
  EXPECT_EQ(explanations_in(judgement), Strings{"ucb1 stale-indices"});
}

TEST(DiagnosisHeavy, FindsAWrongScaleTogetherWithAKnownBug) {
  const Judgement judgement = judged("ucb1", plain("ucb1:scale=7", {Flaws::Slip::stale_indices}));
  EXPECT_EQ(explanations_in(judgement),
            Strings{"ucb:scale=7,clock=completed,unseen=first stale-indices"});
}

TEST(DiagnosisHeavy, OffersOnlyScalesThatSurviveAndARangeThatHoldsTheTruth) {
  for (const int scale : {20'000, 12'345, 3}) {
    const AgentFactory agent = plain("ucb:scale=" + std::to_string(scale));
    const Judgement judgement = judged("ucb", agent);
    ASSERT_FALSE(judgement.diagnosis.empty()) << scale;
    for (const Explanation& explanation : judgement.diagnosis) {
      EXPECT_TRUE(explanation.scales.value_or(Interval()).contains(scale)) << describe(judgement);
      EXPECT_FALSE(search(*agent(), {explanation.policy}, {}).deviates());
    }
  }
}

TEST(OneContextHeavy, StillTestsTheSwitch) {
  for (const std::string policy : {"hac-ucb", "hac-ucb-star"}) {
    for (const bool ties_first : {false, true}) {
      const Referee referee{parse_policy(policy), {.ties_first = ties_first}};
      const Domain domain{.contexts = {1, 1}};
      const Judgement correct = conform(plain(policy), referee, domain).judgement;
      EXPECT_EQ(correct.verdict(), "conforms") << describe(correct);
      Mutant untested(referee.policy.built_in(), {.lower_widths = 1e9, .upper_widths = 1e9});
      EXPECT_TRUE(search(untested, referee, domain).deviates()) << policy;
    }
  }
}

TEST(WarmStartHeavy, LetsCorrectCodePassAndStillCatchesBugs) {
  for (const auto& [policy, warm_start] :
       {std::pair{"ucb1", 9}, {"ucb1", 2}, {"c-ucb", 500}, {"hac-ucb", 2000}}) {
    const Referee referee{parse_policy(policy), {.warm_start = warm_start}};
    const Domain domain{.actions = {3, 3}};
    const Judgement correct = conform(plain(policy), referee, domain).judgement;
    EXPECT_EQ(correct.verdict(), "conforms") << describe(correct);
    Mutant wide(referee.policy.built_in(), {.scale_factor = 2});
    EXPECT_TRUE(search(wide, referee, domain).deviates()) << policy;
  }
}

TEST(Conform, AssertionsFailWhenNothingWasJudged) {
  const RunSetup setup{2, 1, 10, {{1}, {1}}};
  EXPECT_TRUE(check_moves(plain("ucb"), "ucb", setup, {{0, 1}}, {.warm_start = 1}).passed);
  EXPECT_FALSE(check_moves(plain("ucb"), "ucb", setup, {{0, 1}}, {.warm_start = 2}).passed);
}

TEST(Conform, TiesFirstDemandsTheReferencesOwnMove) {
  const Referee strict{{}, {.ties_first = true}};
  const Domain small{.horizon = {1, 100}};
  EXPECT_TRUE(search(*make_agent({"ucb", "last maximiser"}), strict, small).deviates());
  EXPECT_FALSE(search(*make_agent({"ucb", ""}), strict, small).deviates());
}

TEST(Conform, ListsWhatTheDomainRulesOut) {
  const Judgement judgement = judged("hac-ucb", plain("hac-ucb"), {.horizon = {100, 200}});
  EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
  for (const std::string& name : names_of(threshold_branches()))
    EXPECT_EQ(std::ranges::count(judgement.branches.ruled_out, name), 1) << name;
}

TEST(Conform, IsIncompleteWhenNothingWasJudged) {
  for (const std::string policy : {"ucb", "constant"}) {
    const Referee referee{parse_policy(policy), {.warm_start = 10}};
    EXPECT_EQ(conform(plain(policy), referee, {.horizon = {10, 10}}).judgement.verdict(),
              "incomplete");
  }
}

}  // namespace
}  // namespace banditcheck
