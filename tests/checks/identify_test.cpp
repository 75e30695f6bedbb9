#include "support/judging.hpp"
#include "support/policy_files.hpp"
#include "support/random_policies.hpp"
#include "support/tuned_policies.hpp"

#include <banditcheck/checks/conformance/explain/diagnosis.hpp>
#include <banditcheck/checks/conformance/explain/explanation_text.hpp>
#include <banditcheck/checks/conformance/explain/inquiry.hpp>
#include <banditcheck/checks/conformance/explain/legal_moves.hpp>
#include <banditcheck/checks/conformance/explain/log_loss.hpp>
#include <banditcheck/checks/conformance/explain/loss_surface.hpp>
#include <banditcheck/checks/conformance/explain/roundest.hpp>
#include <banditcheck/checks/conformance/explain/symptoms.hpp>
#include <banditcheck/checks/conformance/explain/yardstick.hpp>
#include <banditcheck/checks/conformance/identify/identification_report.hpp>
#include <banditcheck/checks/conformance/identify/identify_program.hpp>
#include <banditcheck/checks/conformance/runs/opening.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/definition_json.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <ranges>

namespace banditcheck {
namespace {

Episodes surveyed(const AgentFactory& program, Count rounds) {
  const Terms terms{read_policy("uniform")};
  Inquiry inquiry(program, terms);
  inquiry.survey(rounds);
  return inquiry.runs;
}

/// As `audit` would find it, on a log of the program's runs.
std::string cause_in_log(const AgentFactory& program, const std::string& policy) {
  const Episodes runs = surveyed(program, 6000);
  const Diagnosis found = diagnose(log_of(runs), {{read_policy(policy)}, true, true});
  return found.empty() ? "" : describe(found.front());
}

TEST(Roundest, PrefersShortDecimalsAndVerySimpleFractions) {
  EXPECT_EQ(roundest_in({0.7311, 0.7313}), Rational(7312, 10'000));
  EXPECT_EQ(roundest_in({0.3333, 0.3334}), Rational(1, 3));
  EXPECT_EQ(roundest_in({0.26, 0.74}), Rational(1, 2));
  EXPECT_EQ(roundest_in({47.5, 53}), 50);
}

TEST(DefinitionJson, ReadsBackAsEachPolicyOfTheCatalogue) {
  for (const std::string& name : std::views::keys(catalogue())) {
    const PolicyFile policy = read_policy(name);
    EXPECT_EQ(parse_policy_file(name, file_json(policy->definition, "").pretty())->digest,
              policy->digest)
        << name;
  }
}

TEST(LogLoss, OfDrawsIsUnbiasedEvenForRareMoves) {
  // The action numbered 1 wins with chance 1/8, and the clock makes each round's law a new one.
  const PolicyFile drawn =
      parse_policy_file("", R"j({"phases": [{"maximise": "uniform() - action/2 + t"}]})j");
  Episode run{{2, 1, 4000, {{1}, {1}}}};
  for (Action t = 0; t < 4000; ++t) run.rounds.push_back({t % 8 == 0 ? 1U : 0U, 0, 0});
  const LogLoss loss = log_loss_of({drawn}, {run}, {drawn});
  EXPECT_NEAR(loss.nats, -500 * std::log(1.0 / 8) - 3500 * std::log(7.0 / 8), 4 * loss.noise);
  EXPECT_LT(loss.noise, 25);
}

class IdentifyHeavy : public testing::TestWithParam<std::pair<TunedPolicy, std::string>> {};

TEST_P(IdentifyHeavy, FindsThePolicyAndItsNumbers) {
  const auto& [policy, expected] = GetParam();
  const Identification found = identify(
      tuned_policy(policy),
      {.policy = read_policy("uniform"),
       .domain = {.actions = {1, 6}, .horizon = {1, 5000}},
       .least_features = policy.takes_features() ? FeatureShape::one_row : FeatureShape::none});
  ASSERT_EQ(found.candidates.size(), 1U) << describe(found, "conform");
  Strings words = found.candidates.front().flags;
  words.insert(words.begin(), found.candidates.front().policy);
  EXPECT_EQ(join(words, " "), expected);
}

INSTANTIATE_TEST_SUITE_P(
    Policies, IdentifyHeavy,
    testing::Values(
        std::pair(TunedPolicy{"ucb1", {{"scale", 0.37}, {"warm", 3}}}, "ucb1:warm=3,scale=0.37"),
        std::pair(TunedPolicy{"discounted-ucb", {{"gamma", 0.95}, {"scale", 1.3}}},
                  "discounted-ucb:gamma=0.95,scale=1.3"),
        std::pair(TunedPolicy{"shared-lin-ucb", {{"alpha", 0.7}, {"lambda", 2.5}}},
                  "shared-lin-ucb:alpha=0.7,lambda=2.5"),
        std::pair(TunedPolicy{"hac-ucb", {{"explore", 1.8}}}, "hac-ucb:explore=1.8"),
        std::pair(TunedPolicy{"moss", {{"scale", 2}}, 7}, "moss:scale=2 --batch 7"),
        std::pair(TunedPolicy{"softmax", {{"temperature", 0.25}}}, "softmax:temperature=0.25")),
    [](const auto& info_of_case) { return std::to_string(info_of_case.index); });

TEST(LossSurface, FindsTheBottomOfARoughValley) {
  const Form form = opened({{read_policy("thompson")}});
  const Descent descent(form, [](const DialValues& values) {
    const double a = std::log(values[0] / 1.5);
    const double b = std::log(values[1] / 0.8);
    return 400 * (a * a + b * b - a * b) + 3 * std::sin(1000 * a + 777 * b);
  });
  const DialValues lowest =
      LossSurface(descent, form.dials, descent.at(form.written()), {0.5, 0.5}, 3).lowest();
  EXPECT_NEAR(lowest[0], 1.5, 0.05);
  EXPECT_NEAR(lowest[1], 0.8, 0.03);
}

TEST(YardstickHeavy, IsMetByTheTruthAndNotByAnotherPolicy) {
  const Terms terms{read_policy("uniform")};
  const Yardstick yardstick(surveyed(tuned_policy({"softmax"}), 3000), terms);
  EXPECT_TRUE(yardstick.is_met_by({{read_policy("softmax")}}));
  EXPECT_FALSE(yardstick.is_met_by({{read_policy("epsilon-greedy")}}));
}

TEST(TiesHeavy, AccountForNoMovesUnlessTheyGoOneWay) {
  const auto is_left_to_ties = [](const std::string& index, const AgentFactory& program) {
    const PolicyFile policy =
        file_with(R"j({"phases": [{"explore": 0.1, "maximise": ")j" + index + R"j("}]})j");
    const Episodes runs = surveyed(program ? program : code_of(policy), 3000);
    return leaves_moves_to_ties({{policy}}, log_of(runs), {policy});
  };
  EXPECT_TRUE(is_left_to_ties("0", tuned_policy({"softmax"})));
  EXPECT_FALSE(is_left_to_ties("0", nullptr));
  EXPECT_FALSE(is_left_to_ties("mean", tuned_policy({"epsilon-greedy"})));
}

TEST(DiagnosisHeavy, SaysWhenAProgramOnlyLearnsInBatches) {
  for (const std::string policy : {"ucb1", "softmax"}) {
    const AgentFactory program = tuned_policy({policy, {}, 50});
    const Diagnosis found =
        conform(program, {.policy = read_policy(policy), .domain = {.horizon = {1, 5000}}})
            .judgement.diagnosis;
    ASSERT_EQ(found.size(), 1U) << policy;
    EXPECT_EQ(found.front().concessions.flags(), (Strings{"--batch", "50"})) << policy;
    const std::string cause = cause_in_log(program, policy);
    EXPECT_TRUE(cause.ends_with("give --batch 50")) << cause;
  }
}

TEST(DiagnosisHeavy, NamesABugOfChanceAndNothingForCorrectCode) {
  EXPECT_TRUE(cause_in_log(random_policy({"thompson", "plays as failures"}), "thompson")
                  .starts_with("every play counts as a failure"));
  EXPECT_EQ(cause_in_log(random_policy({"softmax", "gumbel"}), "softmax"), "");
}

TEST(DiagnosisHeavy, FindsTalliesThatOutliveARun) {
  const Terms terms{read_policy("ucb1")};
  EXPECT_TRUE(find_missing_reset(plain_code("ucb1", {Flaws::Slip::no_reset}), terms));
  EXPECT_FALSE(find_missing_reset(plain_code("ucb1"), terms));
}

/// Correct but for the actions past the 32nd, which it never plays.
class KeepsActionsInAWord final : public Agent {
 public:
  void start(const RunSetup& setup) override {
    RunSetup cut = setup;
    cut.marginals.resize(cut.actions = std::min<std::size_t>(32, setup.actions));
    inner_->start(cut);
  }
  Action choose() override { return inner_->choose(); }
  void observe(Action action, Context context, double reward) override {
    inner_->observe(action, context, reward);
  }

 private:
  std::unique_ptr<Agent> inner_ = plain_code("ucb1")();
};

TEST(DiagnosisHeavy, FindsATypeThatIsTooNarrow) {
  const Terms terms{.policy = read_policy("ucb1"), .domain = {.horizon = {1, 300}}};
  EXPECT_TRUE(find_narrow_type([] { return std::make_unique<KeepsActionsInAWord>(); }, terms, 40));
  EXPECT_FALSE(find_narrow_type(plain_code("ucb1:scale=3"), terms, 40));
}

}  // namespace
}  // namespace banditcheck
