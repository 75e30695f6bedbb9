#include <banditcheck/checks/verdicts/regret_decider.hpp>
#include <banditcheck/checks/verification/verify.hpp>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

CheckedClaim check(const Claim& claim, const CaseOverride& replaced = {},
                   const Effort& effort = {}) {
  EnvironmentLoader loader;
  return check_claim(claim, effort, loader, replaced);
}

Claim stock(const std::string& id) { return select_claims({id}).at(0); }

TEST(Verify, TestsHypothesesBeforeVacuity) {
  const Claim claim = stock("4.7a-bound");
  EXPECT_EQ(check(claim, {"simpson", 1'000'000}).finding.verdict, Verdict::vacuous);
  EXPECT_EQ(check(claim, {"poster-confounded", 5000}).finding.verdict, Verdict::inapplicable);
  EXPECT_EQ(check(stock("4.5-long"), {"masked"}).finding.verdict, Verdict::inapplicable);
}

TEST(Verify, AClaimFailsWhenItsControlTakesItsPlace) {
  Claim claim = stock("4.7a-bound");
  claim.trial = claim.control;
  EXPECT_EQ(check(claim).standing(), Standing::fails);
}

TEST(Verify, AClaimWhoseControlSurvivesDoesNotHold) {
  Claim claim = stock("4.7a-bound");
  claim.control = claim.trial;
  const CheckedClaim checked = check(claim);
  EXPECT_EQ(checked.finding.verdict, Verdict::supported);
  EXPECT_EQ(checked.standing(), Standing::undecided);
}

TEST(Verify, ASpentBudgetIsInconclusive) {
  for (const Effort& effort :
       {Effort{.max_steps = 5}, Effort{.max_runs = 3}, Effort{.deadline = Deadline(0)}}) {
    EXPECT_EQ(check(stock("4.1-bound"), {}, effort).finding.verdict, Verdict::inconclusive);
  }
}

TEST(RegretRowsHeavy, CanEachFailOnTheirOwnCase) {
  EnvironmentLoader loader;
  for (const Claim& claim : select_claims({})) {
    const auto* trial = std::get_if<RegretTrial>(&claim.trial);
    if (trial == nullptr) continue;
    const Case& control = std::get<RegretTrial>(claim.control).on;
    EXPECT_EQ(control.horizon, trial->on.horizon) << claim.id;
    EXPECT_TRUE(control.environment.starts_with(trial->on.environment)) << claim.id;

    const auto loaded = loader.load(trial->on.environment, trial->on.horizon);
    const Row& means = loaded->environment.means();
    const auto extreme = trial->statement.side == Side::at_most ? std::ranges::min_element(means)
                                                                : std::ranges::max_element(means);
    const Contender constant =
        parse_contender("constant:action=" + std::to_string(extreme - means.begin()));
    EXPECT_EQ(decide_regret(trial->statement, constant,
                            {loaded->environment, loaded->family, trial->on.horizon}, {})
                  .verdict,
              Verdict::refuted)
        << claim.id;
  }
}

}  // namespace
}  // namespace banditcheck
