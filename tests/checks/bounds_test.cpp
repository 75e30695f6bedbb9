#include <banditcheck/checks/conformance/bounds/reach.hpp>
#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/script.hpp>

#include <fmt/format.h>

#include "support/generated/generated_case.hpp"
#include "support/generated_terms.hpp"
#include "support/helpers.hpp"
#include "support/judging.hpp"
#include "support/policy_files.hpp"

namespace banditcheck {
namespace {

/// The branches that bounds exclude, by name.
Strings ruled_out(const Terms& terms) {
  ReachFinder finder(terms);
  Strings names;
  for (const Branch& branch : branches_of(*terms.policy)) {
    if (!finder.find(branch)) names.push_back(branch.name);
  }
  return names;
}

bool is_ruled_out(const std::string& part_of_name, const Terms& terms) {
  return std::ranges::any_of(ruled_out(terms), [&](const std::string& name) {
    return name.find(part_of_name) != std::string::npos;
  });
}

/// Runs under the search's steering, and under extreme rewards, know nothing of the bounds.
void expect_sound_bounds(const AgentFactory& program, const Terms& terms) {
  const auto agent = program();
  const auto judge = make_judge(terms);
  Player player(*agent, terms);
  Random random(1);
  Planner planner(terms, terms.domain, Random(2));
  const std::vector<Site> sites = sites_in(*terms.policy);
  for (std::size_t run = 0; run < 24 && !judge->deviates(); ++run) {
    Scenario scenario =
        run % 8 == 1 ? like_scripted(planner, sites, 2000, random) : planner.anywhere(2000);
    scenario.longest_opening = 2000;
    for (std::size_t a = 0; run % 2 == 0 && a < scenario.actions(); ++a)
      std::ranges::fill(scenario.rewards[a], random.below(2));
    player.play(scenario, judge.get());
  }
  ReachFinder finder(terms);
  const std::vector<Branch>& branches = judge->coverage().branches();
  for (std::size_t number = 0; number < branches.size(); ++number) {
    EXPECT_TRUE(!judge->coverage().is_reached(number) || finder.find(branches[number]))
        << branches[number].name << ": K from " << terms.domain.actions.low << ", Z to "
        << terms.domain.contexts.high << ", T to " << terms.domain.horizon.high;
  }
}

class RuledOutHeavy : public testing::TestWithParam<const char*> {};

TEST_P(RuledOutHeavy, IsNeverReached) {
  for (const Range actions : {Range{2, 2}, {3, 6}}) {
    for (const Range contexts : {Range{1, 1}, {2, 2}, {1, 3}}) {
      for (const Range horizon :
           {Range{1, 1}, {2, 7}, {20, 30}, {36, 37}, {100, 200}, {2000, 2000}})
        expect_sound_bounds(plain_code(GetParam()),
                            {read_policy(GetParam()), {}, {actions, contexts, horizon}});
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Policies, RuledOutHeavy,
                         testing::Values("ucb", "ucb1", "c-ucb", "c-ucb-2", "hac-ucb",
                                         "hac-ucb-star", "hac-ucb:slack=0",
                                         "hac-ucb:slack=1/8,explore=1/4"));

void expect_sound_bounds_on_small_runs(const GeneratedCase& generated, std::uint64_t seed) {
  SCOPED_TRACE(generated.file);
  Terms terms = terms_of(generated);
  terms.domain.actions = {2, 4};
  terms.domain.contexts = {1, seed % 2 == 0 ? 1 : 3};
  terms.domain.horizon = {1, seed % 3 == 0 ? 30 : 300};
  expect_sound_bounds(generated.correct, terms);
}

TEST(GeneratedBoundsHeavy, RuleOutNothingThatIsReached) {
  for (std::uint64_t seed = 1; seed <= 150; ++seed)
    expect_sound_bounds_on_small_runs(generated_case(seed), seed);
}

TEST(GeneratedBoundsHeavy, RuleOutNothingThatIsReachedInDeployedFiles) {
  for (std::uint64_t seed = 1; seed <= 100; ++seed)
    expect_sound_bounds_on_small_runs(deployed_case(seed), seed);
}

TEST(RuledOut, LooksAtEverySizeSinceExplorationIsRoundedUp) {
  const PolicyFile policy = read_policy("hac-ucb");
  // At T = 26, two actions explore for 28 rounds.
  EXPECT_EQ(std::ranges::count(ruled_out({policy, {}, {{2, 2}, {2, 2}, {26, 26}}}), "phase 3"), 1);
  // At T = 31, five actions explore for 35 rounds, and six for 30.
  EXPECT_EQ(std::ranges::count(ruled_out({policy, {}, {{5, 6}, {2, 2}, {31, 31}}}), "phase 3"), 0);
}

TEST(RuledOutArgumentsHeavy, EachHoldsOnItsDomainAndNotOnAWiderOne) {
  const PolicyFile hac = read_policy("hac-ucb");
  const std::string replaced = "> 2*s) holds";
  const std::string failed = "2*b + s fails";
  EXPECT_EQ(ruled_out({hac}), Strings());
  EXPECT_TRUE(is_ruled_out(replaced, {hac, {}, {.contexts = {1, 1}}}));
  EXPECT_TRUE(is_ruled_out(replaced, {hac, {}, {.horizon = {1, 500}}}));
  EXPECT_TRUE(is_ruled_out(failed, {hac, {}, {{2, 40}, {2, 12}, {1, 1500}}}));
  EXPECT_FALSE(is_ruled_out(failed, {hac, {}, {{2, 40}, {2, 12}, {1, 3000}}}));
  EXPECT_TRUE(is_ruled_out(failed, {hac, {}, {{2, 2}, {1, 1}, {1, 1000}}}));
  EXPECT_FALSE(is_ruled_out(failed, {hac, {}, {{2, 2}, {1, 1}, {1, 3000}}}));
  const PolicyFile ucb1 = read_policy("ucb1");
  EXPECT_TRUE(is_ruled_out("phase 1", {ucb1, {.warm_start = 3}, {.actions = {2, 3}}}));
  EXPECT_FALSE(is_ruled_out("phase 1", {ucb1, {.warm_start = 2}, {.actions = {2, 3}}}));
  EXPECT_EQ(ruled_out({index_file("min(1, mean) + (mean > max_a(mean))")}),
            (Strings{"phase 2: min(1, mean) takes 1", "phase 2: mean > max_a(mean) holds"}));
}

/// A file with a gap at `@`. One filling rules a branch out, and with the other some run reaches
/// it.
struct Argument {
  const char* name;
  std::string file;
  std::string branch;
  std::string excluding;
  std::string reaching;
};

class OneArgumentHeavy : public testing::TestWithParam<Argument> {};

TEST_P(OneArgumentHeavy, RulesOutOnlyWhereItApplies) {
  const Argument& argument = GetParam();
  const auto terms_with = [&](const std::string& filling) {
    std::string text = argument.file;
    return Terms{file_with(text.replace(text.find('@'), 1, filling))};
  };
  EXPECT_TRUE(is_ruled_out(argument.branch, terms_with(argument.excluding)));
  EXPECT_FALSE(is_ruled_out(argument.branch, terms_with(argument.reaching)));
}

const std::string with_weight =
    R"j({"state": {"weight": {"update": "0.99*weight + played"}}, "phases": [{"play": "n < 1"}, )j";

const std::string with_guarded_bonus =
    with_weight + R"j({"maximise": "mean < @ ? mean : mean + 0.5/max(weight, 0.01)"}]})j";

std::string with_earnings(const std::string& start, const std::string& factor) {
  return R"j({"state": {"weight": {"update": "0.99*weight + played"}, "earned": {"start": ")j" +
         start + R"j(", "update": "0.99*earned + played*reward*)j" + factor +
         R"j("}}, "phases": [{"maximise": "max(0, weight - earned)"}]})j";
}

INSTANTIATE_TEST_SUITE_P(
    Bounds, OneArgumentHeavy,
    testing::Values(
        Argument{"StateClimbsOnlyWhenPlayed",
                 R"j({"state": {"x": {"update": "x + @"}},
                      "phases": [{"maximise": "mean + (n < 3 && x > 5)"}]})j",
                 "x > 5 holds", "played", "1"},
        Argument{"StateClimbsNoFasterThanItsUpdate",
                 R"j({"state": {"x": {"update": "x + @"}},
                      "phases": [{"maximise": "mean + (t < 10 && x > 10)"}]})j",
                 "x > 10 holds", "1", "2"},
        Argument{"StateDecaysNoFasterThanItsUpdate",
                 with_weight + R"j({"maximise": "t < @ ? mean + max(weight, 0.01) : mean"}]})j",
                 "takes 0.01", "200", "500"},
        Argument{"ABonusForFewPlaysIsUsedUp",
                 R"j({"phases": [{"maximise": "mean + @/(n + 1)", "while": "n < 20"},
                                 {"maximise": "mean/max(1, n)"}]})j",
                 "takes 1", "2", "0.9"},
        Argument{"ABonusForIdlingIsUsedUp",
                 with_weight + R"j({"maximise": "mean + @/max(weight, 0.01)"}]})j", "takes 0.01",
                 "0.5", "0.005"},
        Argument{"ExploringMayPassOverAnIdler",
                 with_weight + R"j({"maximise": "mean + 0.5/max(weight, 0.01)" @}]})j",
                 "takes 0.01", "", R"j(, "explore": 0.999)j"},
        Argument{"NoActionGetsPastACountAtWhichItMayNotBePlayed",
                 R"j({"phases": [{"play": "n < @ || n < 8 && variance > 0.05"},
                                 {"maximise": "mean"}]})j",
                 "n < 8 fails", "1", "2"},
        Argument{"TakingTurnsPlaysEveryAction",
                 R"j({"phases": [{"play": "t <= 2*K && n <= min_a(n) + @"},
                                 {"maximise": "mean/max(1, n)"}]})j",
                 "takes 1", "0", "2"},
        Argument{"ATestThatEndedOnePhaseEndsTheNext",
                 R"j({"phases": [{"maximise": "mean", "while": "t <= ceil(T^(2/3))"},
                                 {"maximise": "min(mean, 0.5)", "while": "t <= ceil(T^(@/3))"},
                                 {"maximise": "n"}]})j",
                 "takes 0.5", "2", "2.1"},
        Argument{"OnePartOfTheStateGrowsNoFasterThanAnother", with_earnings("0", "@"), "takes 0",
                 "1", "1.01"},
        Argument{"OnePartOfTheStateStartsNoHigherThanAnother", with_earnings("@", "1"), "takes 0",
                 "0", "0.01"},
        Argument{"AStepPartOfTheWayStaysBetweenItsEnds",
                 R"j({"state": {"x": {"update": "x + played*(reward - x)/max(@, n/2)"}},
                      "phases": [{"maximise": "mean + (x > 1)"}]})j",
                 "x > 1 holds", "1", "0.9"},
        Argument{"AStepAwayLeavesItsEnds",
                 R"j({"state": {"x": {"update": "x + @*(reward - x)"}},
                      "phases": [{"maximise": "mean + (x < 0)"}]})j",
                 "x < 0 holds", "played", "(0 - played)"},
        Argument{"TheUnplayedComeBeforeAnySecondPlay",
                 R"j({"state": {"weight": {"update": "0.99*weight + played"}}, "phases": [
                                 {"maximise": "mean + @/max(weight, 0.01)", "while": "t < 5000"},
                                 {"maximise": "mean/max(1, n)"}]})j",
                 "takes 1", "0.5", "0.005"},
        Argument{"AnIdlersOwnTalliesKeepAGuardOnItsSide", with_guarded_bonus, "takes 0.01", "0.4",
                 "max_a(mean)"},
        Argument{"TheClockMayTurnAGuardOfAnIdler", with_guarded_bonus, "takes 0.01", "0.4",
                 "1000/t"},
        Argument{"OneActionEndsAPhaseAndTheNextPlaysAnother",
                 R"j({"phases": [{"play": "n < @"}, {"maximise": "mean", "while": "n < 50"},
                                 {"play": "n < 8"}, {"maximise": "mean"}]})j",
                 "phase 3", "8", "1"},
        Argument{"NoPlayIsForgottenBeforeTheWindowIsFull",
                 R"j({"window": 50, "phases": [{"play": "n < 1"},
                                 {"maximise": "recent.n < 1 ? inf : mean", "while": "t <= @"},
                                 {"maximise": "mean"}]})j",
                 "recent.n < 1 holds", "51", "52"},
        Argument{"TheOthersPlaysTakeRoundsToo",
                 R"j({"phases": [{"play": "n < 3"}, {"maximise": "mean + (t < 20 && n > @)"}]})j",
                 "n > 1", "15", "14"},
        Argument{
            "TheUnplayedBarHighCountsAcrossPhases",
            R"j({"phases": [{"maximise": "mean + @/sqrt(n + 1)", "while": "t < 400 && total < 60"},
                 {"maximise": "mean + 2*exp(-n/20)", "while": "n < 50"},
                 {"maximise": "mean/max(1, n)"}]})j",
            "takes 1", "2", "0.5"},
        Argument{"TheMostPlayedHasItsShareOfTheRounds",
                 R"j({"phases": [{"maximise": "t > 8*K && max_a(n) < @ ? 0 : mean"}]})j",
                 "max_a(n) < ", "8", "9"},
        Argument{
            "AQuotaGrowsWhileItIsFilled",
            R"j({"phases": [{"play": "n < 3*log(t + 1)"}, {"play": "n < @"}, {"maximise": "mean"}]})j",
            "phase 2", "8", "10"},
        Argument{"ARuleThatFailedForAllEndsTheNextPhase",
                 R"j({"phases": [{"play": "n < floor(0.03*T/K)"}, {"play": "n < floor(@*T/K)"},
                 {"maximise": "mean"}]})j",
                 "phase 2", "0.03", "0.031"},
        Argument{"ACounterThatIsResetClimbsNoFaster",
                 R"j({"state": {"x": {"update": "(t == 64 ? 0 : x) + @"}},
      "phases": [{"maximise": "mean + (n < 3 && x > 5)"}]})j",
                 "x > 5 holds", "played", "1"},
        Argument{
            "AWeightIsFollowedForThousandsOfRounds",
            R"j({"state": {"weight": {"update": "0.999*weight + played"}}, "phases": [{"play": "n < 1"},
                      {"maximise": "t < @ ? mean + max(weight, 0.01) : mean"}]})j",
            "takes 0.01", "4600", "4610"},
        Argument{"ARuleThatEndedAPhaseGoesOnFailing",
                 R"j({"let": {"x": "@"}, "phases": [{"play": "x < 0.5 && n < 8"},
                                 {"maximise": "n < 8 && x < 0.5 && n > 1"}]})j",
                 "n > 1 holds", "total", "mean"},
        Argument{
            "BothSidesOfARuleMustKeepItFailing",
            R"j({"phases": [{"play": "total < @ && n < 8"}, {"maximise": "n < 8 && total < 1 && n > 1"}]})j",
            "n > 1 holds", "1", "min(1, t - 1)"},
        Argument{"APartIsAtMostItsWhole",
                 R"j({"phases": [{"maximise": "min(1, (total + @)/(n + 2))"}]})j", "takes 1", "1",
                 "3"}),
    [](const auto& about) { return about.param.name; });

TEST(RuledOutArgumentsHeavy, ABonusWithinTheToleranceNeedNotBeUsedUp) {
  Terms terms{file_with(
      R"j({"phases": [{"maximise": "n < 1 ? 1.0005 : mean", "while": "n < 9"}, {"maximise": "mean/max(1, n)"}]})j")};
  EXPECT_TRUE(is_ruled_out("takes 1", terms));
  terms.leniency.tolerance = Rational(1, 1000);
  EXPECT_FALSE(is_ruled_out("takes 1", terms));
}

TEST(RuledOutArgumentsHeavy, MovesNeverGetFewerButOutcomesOnTheirWayDo) {
  const auto delayed = [](const std::string& plays) {
    Terms terms{file_with(fmt::format(
        R"j({{"phases": [{{"play": "{0} < 1"}}, {{"maximise": "mean/max(1, {0})"}}]}})j", plays))};
    terms.policy = with_lateness(terms.policy, {.delay = Range{0, 5}});
    return terms;
  };
  EXPECT_TRUE(is_ruled_out("takes 1", delayed("n + pending")));
  EXPECT_FALSE(is_ruled_out("takes 1", delayed("pending")));
}

TEST(RuledOutArgumentsHeavy, LetCorrectCodeConformOnNarrowDomains) {
  for (const std::string policy : {"ucb1", "c-ucb", "c-ucb-2", "hac-ucb"}) {
    for (const Domain& domain : {Domain{.horizon = {100, 200}},
                                 {.actions = {1, 1}},
                                 {.horizon = {1, 1}},
                                 {{3, 3}, {2, 2}, {50, 50}}}) {
      const Judgement judgement = verdict_on(plain_code(policy), {read_policy(policy), {}, domain});
      EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
    }
  }
}

}  // namespace

}  // namespace banditcheck
