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

}  // namespace
}  // namespace banditcheck
