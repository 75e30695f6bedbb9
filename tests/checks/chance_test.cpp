#include <banditcheck/checks/conformance/bets/duel.hpp>
#include <banditcheck/checks/conformance/bets/law_finder.hpp>
#include <banditcheck/checks/conformance/gtest.hpp>
#include <banditcheck/checks/conformance/rapidcheck.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>
#include <random>
#include <set>
#include "support/helpers.hpp"
#include "support/judging.hpp"
#include "support/policy_files.hpp"
#include "support/random_policies.hpp"

namespace banditcheck {
namespace {

Judgement bet_against(const RandomVariant& variant) {
  return verdict_on(random_policy(variant), {read_policy(variant.policy)});
}

/// The benchmark `false_alarms` goes through every way of writing each.
TEST(ChanceHeavy, PassesEachPolicy) {
  std::set<std::string> passed;
  for (const RandomVariant& variant : correct_variants()) {
    if (!passed.insert(variant.policy).second) continue;
    const Judgement judgement = bet_against(variant);
    EXPECT_EQ(judgement.verdict(), "conforms") << variant.quirk << "\n" << describe(judgement);
  }
}

TEST(ChanceHeavy, CatchesEveryPromisedBug) {
  for (const RandomVariant& variant : promised_bugs()) {
    EXPECT_EQ(bet_against(variant).verdict(), "deviates")
        << variant.policy << ": " << variant.quirk;
  }
}

TEST(ChanceHeavy, ExcludesAMutantThatWouldNeverMakeAMoveSeen) {
  const PolicyFile policy = file_with(R"j({"phases": [
      {"play": "n < 1"}, {"play": "total < 5 && n < 15"}, {"weights": "exp(5*mean)"}]})j");
  const auto takes_last = [&] {
    return std::make_unique<MutantAgent>(Mutant{policy}, Habits{.takes_last = true});
  };
  const Judgement judgement = verdict_on(takes_last, {policy});
  EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
  const PolicyFile stops_sooner =
      file_with(R"j({"phases": [{"play": "total < 5 && n < 12"}, {"weights": "exp(5*mean)"}]})j");
  EXPECT_TRUE(is_caught(code_of(stops_sooner), {policy}));
}

/// A difference that is only noise would blunt the bets, and could have a mutant set aside.
TEST(LawFinder, ForecastsARivalFromTheSameDrawsWhereTheDefinitionHasTwoWays) {
  const PolicyFile policy = file_with(R"j({"phases": [
      {"maximise": "uniform()", "while": "t <= floor(0.3*T)"}, {"maximise": "mean"}]})j");
  const RunSetup setup{.actions = 5, .contexts = 1, .horizon = 1000, .marginals = Grid(5, {1})};
  Ways definition(policy, setup, 1e-9);
  definition.advance();
  ASSERT_EQ(definition.all().size(), 2);
  Rival rival({policy}, setup);
  rival.run.advance();

  LawFinder finder({}, Random(1));
  NextMove next;
  finder.forecast(definition, 48, next);
  finder.forecast(rival);
  EXPECT_EQ(next.forecast.sure, rival.next.forecast.sure);
}

TEST(ChanceHeavy, IsIncompleteWhenAPromisedChangeWouldNotShow) {
  const PolicyFile rare = read_policy("epsilon-greedy:epsilon=0.0001");
  const Judgement judgement = verdict_on(code_of(rare), {rare});
  EXPECT_EQ(judgement.verdict(), "incomplete");
  EXPECT_EQ(
      std::ranges::count(judgement.mutants.value_or(MutantTally()).survivors, "epsilon = 0.000115"),
      1)
      << describe(judgement);
}

/// Of 100 seeds, on one short run each.
int alarms_at_a_tenth(const RandomVariant& variant) {
  Episode run{{.actions = 3,
               .contexts = 2,
               .horizon = 150,
               .marginals = {{0.5, 0.5}, {0.25, 0.75}, {1, 0}}}};
  for (std::size_t t = 0; t < 150; ++t) run.rounds.push_back({0, t % 2, t % 3 == 0 ? 1.0 : 0.0});
  int alarms = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Terms terms{
        .policy = read_policy(variant.policy), .seed = seed, .alpha = 0.1, .explains = false};
    alarms += conform_on(random_policy(variant), terms, {run}).verdict() == "deviates" ? 1 : 0;
  }
  return alarms;
}

TEST(ChanceHeavy, RaisesNoMoreFalseAlarmsThanAlpha) {
  for (const RandomVariant& variant : correct_variants())
    EXPECT_LE(alarms_at_a_tenth(variant), 10) << variant.policy;
  EXPECT_GT(alarms_at_a_tenth({"softmax", "stale uniform"}), 10);
}

TEST(MoveLaw, PricedByDrawsPaysOneOnAverage) {
  // Two actions with chances 1/4 and 3/4, and every way for a move and two draws to fall.
  const ByAction chances{0.25, 0.75};
  const ByAction score{5, 0.5};
  double fair = 0;
  double naive = 0;
  for (const Action way : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U}) {
    const std::array<Action, 3> falls{way & 1, (way >> 1) & 1, way >> 2};
    MoveLaw law;
    law.reset(2, 0, 2);
    law.add(0.5, std::span(falls).subspan(1, 1));
    law.add(0.5, std::span(falls).subspan(2, 1));
    const double chance = chances[falls[0]] * chances[falls[1]] * chances[falls[2]];
    fair += chance * law.payoff(score[falls[0]], law.greatest_mean(score));
    naive += chance * score[falls[0]] / law.greatest_mean(score);
  }
  EXPECT_NEAR(fair, 1, 1e-12);
  EXPECT_GT(naive, 2);
}

TEST(Purse, IsNeverGivenMoreThanOne) {
  Purse purse(3);
  for (int round = 0; round < 3'000'000; ++round) purse.begin_round();
  EXPECT_LT(purse.total(), 1);
  EXPECT_GT(purse.total(), 0.9);
}

class PlaysUniformly {
 public:
  explicit PlaysUniformly(const RunSetup& setup) : actions_(setup.actions), random_(setup.seed) {}
  Action choose() { return std::uniform_int_distribution<Action>(0, actions_ - 1)(random_); }
  void observe(Action /*action*/, Context /*context*/, double /*reward*/) {}
  [[nodiscard]] std::size_t actions() const { return actions_; }

 private:
  std::size_t actions_;
  std::mt19937 random_;
};

/// The chance that it states is right if `percent` is 100.
template <int percent>
struct StatesItsChance : PlaysUniformly {
  using PlaysUniformly::PlaysUniformly;
  [[nodiscard]] StatedChances stated_chances() const {
    return {percent / 100.0 / static_cast<double>(actions())};
  }
};

TEST(ChanceHeavy, TheAssertionsReadStatedChances) {
  EXPECT_TRUE(conforms<StatesItsChance<100>>("uniform"));
  EXPECT_FALSE(conforms<StatesItsChance<99>>("uniform"));
}

TEST(ChanceHeavy, ThePropertyFindsImpossibleMovesAndWrongStatedChances) {
  EXPECT_TRUE(rc::check([] { plays_only_legal_moves<StatesItsChance<100>>("uniform"); }));
  EXPECT_FALSE(rc::check([] { plays_only_legal_moves<StatesItsChance<99>>("uniform"); }));
  EXPECT_FALSE(
      rc::check([] { plays_only_legal_moves<StatesItsChance<100>>("epsilon-greedy:warm=1"); }));
  // This one states no chance, so only a move can give it away.
  EXPECT_TRUE(rc::check([] { plays_only_legal_moves<PlaysUniformly>("uniform"); }));
  EXPECT_FALSE(rc::check([] { plays_only_legal_moves<PlaysUniformly>("epsilon-greedy:warm=1"); }));
}

}  // namespace

}  // namespace banditcheck
