// Features, late feedback, windows and real rewards, on code that was written apart.
#include <banditcheck/checks/conformance/check.hpp>
#include <banditcheck/checks/conformance/judgement_text.hpp>
#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/conformance/search/feature_dealer.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/facts.hpp>

#include <gtest/gtest.h>

#include "support/deployed_policies.hpp"
#include "support/judging.hpp"

namespace banditcheck {
namespace {

using DeployedBug = DeployedCode::Bug;

struct Deployment {
  std::string name;
  DeployedCode code;
  std::string options = {};
  std::optional<Range> delay = {};
  RewardRange rewards = {};
  /// The name of its bug.
  std::string known_bug = {};

  [[nodiscard]] Terms terms() const {
    return {.policy = with_lateness(read_policy(code.policy + options), {code.batch, delay}),
            .domain = {.rewards = rewards}};
  }
  friend std::ostream& operator<<(std::ostream& out, const Deployment& one) {
    return out << one.name;
  }
};

class RightDeploymentHeavy : public testing::TestWithParam<Deployment> {};
class WrongDeploymentHeavy : public testing::TestWithParam<Deployment> {};

TEST_P(RightDeploymentHeavy, Conforms) {
  Terms terms = GetParam().terms();
  // Bets on many actions take most of a minute.
  if (terms.policy->is_random) terms.domain.actions = {3, 3};
  const Judgement judgement = verdict_on(deployed(GetParam().code), terms);
  EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
}

INSTANTIATE_TEST_SUITE_P(
    Code, RightDeploymentHeavy,
    testing::ValuesIn(std::vector<Deployment>{
        {"lin_ucb", {"lin-ucb"}},
        {"lin_ucb_kept_inverse",
         {.policy = "lin-ucb", .is_other_style = true, .alpha = 0.25, .lambda = 0.01},
         ":alpha=0.25,lambda=0.01"},
        {"lin_ucb_on_the_guess", {"lin-ucb", true}, ":features=guess"},
        {"lin_ucb_in_batches", {.policy = "lin-ucb", .batch = 10}, "", {}, {-5, 20}},
        {"shared_lin_ucb", {"shared-lin-ucb"}},
        {"shared_lin_ucb_delayed", {"shared-lin-ucb", true}, "", Range{0, 6}},
        {"lin_ts", {"lin-ts"}},
        {"lin_ts_kept_inverse", {"lin-ts", true}},
        {"shared_lin_ts", {"shared-lin-ts"}},
        {"shared_lin_ts_kept_inverse", {"shared-lin-ts", true}},
        {"square_cb", {"square-cb"}},
        {"square_cb_with_chances", {"square-cb", true}},

        {"top_two_in_batches", {.policy = "top-two-thompson", .is_other_style = true, .batch = 5}},
        {"window", {"sliding-window-ucb", true}},
        {"short_window",
         {.policy = "sliding-window-ucb", .window = 20},
         ":window=20",
         {},
         {-0.3, 0.7}},
        {"discount", {"discounted-ucb"}},
        {"discount_delayed", {"discounted-ucb", true}, "", Range{1, 3}},
        {"elimination", {"successive-elimination"}},
        {"elimination_last_of_ties", {"successive-elimination", true}},
        {"gradient", {"gradient"}},
        {"gradient_in_batches", {.policy = "gradient", .is_other_style = true, .batch = 4}},
        {"exp3_delayed", {"exp3", true}, "", Range{0, 20}},
        {"ucb1_in_batches", {.policy = "ucb1", .batch = 100}},
        {"ucb1_delayed", {"ucb1", true}, "", Range{5, 50}},
        {"ucb1_losses", {"ucb1"}, "", {}, {-1000, -1}}}),
    testing::PrintToStringParamName());

/// The control of a pass has a mutant of that name too.
TEST_P(WrongDeploymentHeavy, Deviates) {
  const Terms terms = GetParam().terms();
  EXPECT_TRUE(is_caught(deployed(GetParam().code), terms));
  EXPECT_TRUE(std::ranges::any_of(
      derive_mutants(terms.policy, terms.domain.rewards),
      [](const Mutant& mutant) { return mutant.bug && mutant.bug->name == GetParam().known_bug; }));
}

INSTANTIATE_TEST_SUITE_P(
    Code, WrongDeploymentHeavy,
    testing::ValuesIn(std::vector<Deployment>{
        {"inverse_as_ridge",
         {.policy = "lin-ucb", .bug = DeployedBug::inverse_starts_as_ridge, .lambda = 2},
         ":lambda=2",
         {},
         {},
         "inverse-starts-as-ridge"},
        {"no_root", {"lin-ucb", false, DeployedBug::no_root}, "", {}, {}, "no-square-root"},
        {"no_alpha",
         {"shared-lin-ucb", false, DeployedBug::no_alpha},
         ":alpha=1.1",
         {},
         {},
         "no-alpha"},
        {"loop_over_features",
         {"lin-ts", false, DeployedBug::loop_over_features},
         "",
         {},
         {},
         "loop-over-features"},
        {"no_denominator",
         {"lin-ucb", true, DeployedBug::no_denominator},
         "",
         {},
         {},
         "update-without-denominator"},
        {"stale_theta", {"lin-ucb", true, DeployedBug::stale_theta}, "", {}, {}, "stale-theta"},
        {"stale_theta_with_draws",
         {"lin-ts", true, DeployedBug::stale_theta},
         "",
         {},
         {},
         "stale-theta"},
        {"independent_draws",
         {"shared-lin-ts", false, DeployedBug::independent_draws},
         "",
         {},
         {},
         "independent-draws"},
        {"chance_at_learning",
         {"exp3", false, DeployedBug::chance_at_learning},
         "",
         Range{0, 20},
         {},
         "chance-at-learning"},
        {"pending_as_failures",
         {"ucb1", false, DeployedBug::pending_as_failures},
         "",
         Range{0, 3},
         {},
         "pending-as-failures"},
        {"credited_to_latest",
         {"ucb1", false, DeployedBug::credited_to_latest},
         "",
         Range{0, 3},
         {},
         "credited-to-latest"},
        {"only_rewarded",
         {"ucb1", false, DeployedBug::only_rewarded_counted},
         "",
         Range{0, 3},
         {},
         "zero-reward-uncounted"},
        {"best_from_zero",
         {"ucb1", false, DeployedBug::best_starts_from_zero},
         "",
         {},
         {-1, 1},
         "best-starts-from-zero"},
        {"clipped", {"ucb1", false, DeployedBug::clipped}, "", {}, {0, 1.01}, "rewards-clipped"},
        {"top_two_off_by_one",
         {"top-two-thompson", false, DeployedBug::top_two_off_by_one},
         "",
         {},
         {},
         "top-two-off-by-one"},
        {"only_played_discounted",
         {"discounted-ucb", false, DeployedBug::only_played_discounted},
         "",
         {},
         {},
         "only-played-discounted"},
        {"window_off_by_one",
         {.policy = "sliding-window-ucb",
          .is_other_style = true,
          .bug = DeployedBug::window_off_by_one,
          .window = 20'000},
         ":window=20000",
         {},
         {},
         "window-off-by-one"}}),
    testing::PrintToStringParamName());

TEST(DeploymentHeavy, ABatchOfAnotherSizeDeviates) {
  const Terms terms = Deployment{"", {.policy = "ucb1", .batch = 100}}.terms();
  for (const Count batch : {1, 99, 101})
    EXPECT_TRUE(is_caught(deployed({.policy = "ucb1", .batch = batch}), terms)) << batch;
}

TEST(DeploymentHeavy, PredictionsAreDrivenFarBeyondTheRewards) {
  for (const char* policy : {"lin-ucb", "shared-lin-ucb"}) {
    for (const auto bug : {DeployedBug::best_starts_from_minus_two, DeployedBug::prediction_capped})
      EXPECT_TRUE(is_caught(deployed({policy, false, bug}), {read_policy(policy)}))
          << policy << " " << static_cast<int>(bug);
  }
}

TEST(DeploymentHeavy, AWindowThatNoRunFillsIsIncomplete) {
  const DeployedCode code{
      .policy = "sliding-window-ucb", .is_other_style = true, .window = 1'000'000};
  Terms terms = Deployment{"", code, ":window=1e6"}.terms();
  terms.domain.actions = {2, 2};
  const Judgement judgement = verdict_on(deployed(code), terms);
  EXPECT_EQ(judgement.verdict(), "incomplete");
  EXPECT_NE(describe(judgement).find("an outcome has left the window"), std::string::npos);
}

/// The greatest error of plain code, as a share of the drift that is allowed for.
double share_of_drift(const DeployedCode& code, std::size_t size, int plays, std::uint64_t seed) {
  FeatureDealer dealer(size, 1, 0x1p30, seed);
  Random random(seed);
  Regression ours(size, code.lambda);
  PlainRidge theirs(size, code);
  std::vector<double> whitened(size);
  std::vector<double> row = dealer.draw().values;
  double worst = 0;
  for (int play = 0; play < plays; ++play) {
    // In some runs the features seldom change, which is the hardest case.
    if (seed % 3 > 0 || play % 1000 == 999) row = dealer.draw().values;
    const Prediction predicted = ours.predict(row, whitened);
    const Prediction drift = ours.drift(row, predicted);
    if (std::max(drift.mean, drift.variance) > 1e-5) break;  // The judge gives such a run up.
    worst = std::fmax(worst, std::abs(theirs.mean(row) - predicted.mean) / drift.mean);
    worst = std::fmax(worst, std::abs(theirs.variance(row) - predicted.variance) / drift.variance);
    const double reward = random.uniform();
    ours.add(row, reward);
    theirs.add(row, reward);
  }
  return worst;
}

TEST(RegressionsHeavy, PlainCodeStaysWithinTheDrift) {
  double worst = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const DeployedCode code{.policy = "",
                            .is_other_style = seed % 2 == 0,
                            .lambda = std::array{1.0, 1.0, 1e-2, 1e-5, 100.0}.at(seed % 5)};
    worst = std::max(worst, share_of_drift(code, 1 + seed % 7 * (seed % 11 == 0 ? 3 : 1),
                                           seed < 9 ? 40'000 : 2000, seed));
  }
  RecordProperty("worst", std::to_string(worst));
  EXPECT_LT(worst, 1);
  EXPECT_GT(share_of_drift({.policy = "", .bug = DeployedBug::stale_theta}, 3, 100, 1), 1e6);
}

TEST(Regressions, EnclosuresHoldTheExactValuesAndLittleElse) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const std::size_t size = 1 + seed % 4;
    const double ridge = seed % 2 == 0 ? 1 : 0x1p-10;
    FeatureDealer dealer(size, 1, 0x1p30, seed);
    Regressions ours(1, size, ridge, {Input::ridge_mean});
    ExactRegression exact(size);
    PreciseArithmetic arithmetic;
    for (int play = 0; play < 30; ++play) {
      ours.show(std::make_shared<const FeatureRows>(dealer.draw()));
      const Row row = exact_row(ours.features()->of(0));
      for (const Input input : {Input::ridge_mean, Input::ridge_variance}) {
        const Enclosure held = ours.enclosure(input, 0);
        if (held.is_unknown()) continue;  // As at features that are all 0.
        const Rational truth =
            exact.predict(Rational::from_double(ridge), row, input == Input::ridge_mean, arithmetic)
                .fraction();
        EXPECT_TRUE(Rational::from_double(held.low) <= truth &&
                    truth <= Rational::from_double(held.high));
        EXPECT_LT(held.high - held.low, 1e-4);
      }
      ours.add(0, play % 3 - 1);
      exact.add(row, play % 3 - 1);
    }
  }
}

/// It has `choose(features)` and `observe(…, features)`, as the docs show.
template <DeployedBug bug>
class ClassWithFeatures {
 public:
  explicit ClassWithFeatures(const RunSetup& setup)
      : models_(setup.actions, {setup.features, {"", true, bug}}) {}

  Action choose(const Features& features) {
    std::vector<double> indices(models_.size());
    for (Action a = 0; a < models_.size(); ++a)
      indices[a] = models_[a].mean(features[a]) + std::sqrt(models_[a].variance(features[a]));
    return static_cast<Action>(std::ranges::max_element(indices) - indices.begin());
  }
  void observe(Action action, Context /*context*/, double reward,
               const std::vector<double>& features) {
    models_[action].add(features, reward);
  }

 private:
  std::vector<PlainRidge> models_;
};

TEST(ClassesWithFeatures, AreJudgedOnGivenOutcomes) {
  const RunSetup setup{.actions = 2,
                       .contexts = 1,
                       .horizon = 99,
                       .marginals = {{1}, {1}},
                       .rewards = {-2, 2},
                       .features = 2};
  std::vector<Outcome> outcomes(98);
  Random random(1);
  for (Outcome& outcome : outcomes) {
    const std::vector row{2 * random.uniform() - 1, 2 * random.uniform() - 1};
    outcome = {0, 4 * random.uniform() - 2, static_cast<Count>(random.below(3)), {row, row}};
  }
  const ConformOptions options{.tolerance = 0, .delay = Range{0, 2}};
  const CheckResult right = check_moves(factory_of<ClassWithFeatures<DeployedBug::none>>(),
                                        "lin-ucb", setup, outcomes, options);
  EXPECT_TRUE(right.passed) << right.report;
  EXPECT_FALSE(check_moves(factory_of<ClassWithFeatures<DeployedBug::no_denominator>>(), "lin-ucb",
                           setup, outcomes, options)
                   .passed);
}

}  // namespace
}  // namespace banditcheck
