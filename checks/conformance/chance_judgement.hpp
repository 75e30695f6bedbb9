#pragma once

#include <banditcheck/checks/conformance/chance/chance_judge.hpp>
#include <banditcheck/checks/conformance/judgement.hpp>

namespace banditcheck {

// What `conform` and `audit` share for a randomised policy.

ChanceMutants mutants_for(const Referee& referee);

/// `tally` is that of a search. Without one, every mutant that is not excluded is a survivor, and
/// the moves conform only if they exclude some.
Judgement judgement_of(const ChanceJudge& judge, const ChanceMutants& mutants,
                       const Referee& referee, std::optional<MutantTally> tally = {});

/// Adds the ranges of the numbers, and what explains a deviation. Throws `OutOfTime`.
void explain_chances(const ChanceJudge& judge, const ChanceMutants& mutants,
                     const std::vector<Episode>& runs, const Referee& referee,
                     Judgement& judgement);

}  // namespace banditcheck
