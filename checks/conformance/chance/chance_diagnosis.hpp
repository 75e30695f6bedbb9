#pragma once

#include <banditcheck/checks/conformance/chance/chance_judge.hpp>
#include <banditcheck/checks/conformance/diagnosis/diagnosis.hpp>

namespace banditcheck {

/// The mutants on which the judge's bettors won most, if the runs do not reject them in their turn.
/// Throws `OutOfTime`.
Diagnosis diagnose_chances(const ChanceJudge& judge, std::span<const ChancePolicy> mutants,
                           const std::vector<Episode>& runs, const Referee& referee);

/// What stands out in all of these runs, which may go on past the verdict. Throws `OutOfTime`.
Strings patterns_in(const std::vector<Episode>& runs, const Referee& referee,
                    const Labels& actions);

}  // namespace banditcheck
