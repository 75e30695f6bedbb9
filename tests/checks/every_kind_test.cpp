#include <banditcheck/checks/conformance/saved_failure.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/logs/trace_log.hpp>

#include <filesystem>

#include "support/generated/generated_case.hpp"
#include "support/generated_terms.hpp"
#include "support/helpers.hpp"
#include "support/judging.hpp"
#include "support/policy_files.hpp"
#include "support/random_policies.hpp"
#include "support/standard_policies.hpp"

namespace banditcheck {

// One suite of cases, over every kind of policy.

namespace {

struct Kind {
  std::string name;
  PolicyFile policy;
  AgentFactory right;
  AgentFactory wrong;
};

std::ostream& operator<<(std::ostream& out, const Kind& kind) { return out << kind.name; }

Kind kind_of_file(const std::string& name, const std::string& text, const std::string& mistake) {
  return {name, file_with(text), code_of(file_with(text)),
          code_of(parse_policy_file("wrong", text, mistake))};
}

std::vector<Kind> kinds_of_policy() {
  return {
      {"paper", read_policy("ucb1"), plain_code("ucb1"), plain_code("ucb1", {.scale_factor = 2})},
      {"pooled", read_policy("c-ucb"), plain_code("c-ucb"),
       plain_code("c-ucb", {.scale_factor = 2})},
      {"catalogue", read_policy("moss"), standard_policy("moss"),
       standard_policy("moss", "absolute")},
      {"weights", read_policy("softmax"), random_policy({"softmax", "gumbel"}),
       random_policy({"softmax", "fresh uniform"})},
      {"draws", read_policy("thompson"), random_policy({"thompson", "plain"}),
       random_policy({"thompson", "plays as failures"})},
      kind_of_file("state", R"json({"let": {"step": 0.1},
            "state": {"Q": {"start": 1, "update": "played ? Q + step*(reward - Q) : Q"}},
            "phases": [{"play": "n < 1"}, {"maximise": "Q + sqrt(log(t)/n)"}]})json",
                   "step=0.2"),
      kind_of_file("mixed", R"json({"let": {"share": 0.3},
            "phases": [{"weights": 1, "while": "t <= share*T"}, {"maximise": "mean"}]})json",
                   "share=0.4")};
}

class EveryKindHeavy : public testing::TestWithParam<Kind> {
 protected:
  static Terms terms() { return {GetParam().policy, {}, {{2, 5}, {1, 3}, {1, 2000}}}; }

  static Judgement audit_of(const std::vector<Episode>& runs, const Terms& terms) {
    const std::string stem = testing::TempDir() + "banditcheck-kind-" + GetParam().name;
    save_runs(runs, stem);
    const RunSetup& setup = runs.front().setup;
    Judgement judgement = audit(
        TraceLog(stem + ".csv", {setup.actions, setup.contexts}, exact_guess(setup), setup.horizon),
        terms);
    for (const char* extension : {".csv", ".json"}) std::filesystem::remove(stem + extension);
    return judgement;
  }
};

TEST_P(EveryKindHeavy, PassesRightCodeAndSaysWhatWasPlayed) {
  const Judgement judgement = verdict_on(GetParam().right, terms());
  EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
  EXPECT_GT(judgement.mutants.value_or(MutantTally()).excluded, 10);
  const SizesPlayed played = judgement.played.value_or(SizesPlayed());
  EXPECT_EQ((std::array{played.sizes.actions.high, played.actions_used, played.contexts_used,
                        played.sizes.horizon.high}),
            (std::array<Count, 4>{5, 5, 3, 2000}));
}

TEST_P(EveryKindHeavy, FailsWrongCodeWithAWitnessThatAuditFailsToo) {
  const Conformance found = conform(GetParam().wrong, terms());
  EXPECT_EQ(found.judgement.verdict(), "deviates");
  ASSERT_FALSE(found.witness.empty()) << describe(found.judgement);
  EXPECT_EQ(audit_of(found.witness, terms()).verdict(), "deviates");
}

TEST_P(EveryKindHeavy, PassesTheLogOfRightCode) {
  const Terms usual = terms();
  const auto program = GetParam().right();
  Player player(*program, usual);
  player.repeat(Planner(usual, usual.domain, Random(1)).plain(3, 500), 3000, nullptr);
  const Judgement judgement = audit_of(player.episodes, usual);
  EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
  EXPECT_EQ(judgement.judged_rounds, judgement.rounds);
}

TEST_P(EveryKindHeavy, IsIncompleteWhenNothingWasJudgedOrTimeRanOut) {
  EXPECT_EQ(
      verdict_on(GetParam().right, {GetParam().policy, {.warm_start = 10}, {.horizon = {10, 10}}})
          .verdict(),
      "incomplete");
  EXPECT_EQ(verdict_on(GetParam().right, {.policy = GetParam().policy, .deadline = Deadline(0)})
                .verdict(),
            "incomplete");
}

INSTANTIATE_TEST_SUITE_P(Policies, EveryKindHeavy, testing::ValuesIn(kinds_of_policy()));

void expect_earned_verdicts_on(const GeneratedCase& generated) {
  const Terms terms = terms_of(generated);
  const Judgement correct = verdict_on(generated.correct, terms);
  EXPECT_NE(correct.verdict(), "deviates")
      << generated.file << generated.style << describe(correct);
  if (generated.bug.empty()) return;
  EXPECT_NE(verdict_on(generated.buggy, terms).verdict(), "conforms")
      << generated.file << generated.bug;
}

/// The benchmark `generated` does the same for 500 files.
class GeneratedHeavy : public testing::TestWithParam<std::uint64_t> {};

TEST_P(GeneratedHeavy, RaisesNoFalseAlarmAndGivesNoUnearnedPass) {
  expect_earned_verdicts_on(generated_case(GetParam()));
}

// Of the first 24, those that take under ten seconds; and one whose bug needs a late crossing.
INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedHeavy,
                         testing::Values(2, 3, 4, 5, 7, 9, 10, 11, 13, 15, 17, 18, 19, 20, 21, 23,
                                         24, 1117));

/// The benchmark `deployed` does the same for more.
class GeneratedDeploymentHeavy : public testing::TestWithParam<std::uint64_t> {};

TEST_P(GeneratedDeploymentHeavy, RaisesNoFalseAlarmAndGivesNoUnearnedPass) {
  expect_earned_verdicts_on(deployed_case(GetParam()));
}

// Quick ones, with regressions, a window, delays and negative rewards among them.
INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedDeploymentHeavy,
                         testing::Values(5004, 5012, 5014, 5018, 5020));

}  // namespace

}  // namespace banditcheck
