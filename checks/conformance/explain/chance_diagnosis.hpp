#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>
#include <banditcheck/checks/conformance/judge/betting_judge.hpp>

namespace banditcheck {

/// What the runs of a randomised policy do not reject in their turn, among the policy with a number
/// from one of the `ranges`, the mutants on which the judge's bettors won most, and the catalogue.
/// Throws `OutOfTime`.
Diagnosis diagnose_chances(const BettingJudge& judge, const std::vector<NumberRange>& ranges,
                           const std::vector<Episode>& runs, const Terms& terms);

/// What stands out in all of these runs, which may go on past the verdict. Throws `OutOfTime`.
Strings patterns_in(const std::vector<Episode>& runs, const Terms& terms, const Naming& naming);

}  // namespace banditcheck
