#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>
#include <banditcheck/checks/conformance/judge/betting_judge.hpp>

#include <span>

namespace banditcheck {

// Bets on runs that have been played already. These throw `OutOfTime`.

/// Whether no bettor beats the suspect at the terms' alpha, with some of them backing the `others`.
bool withstands(const Explanation& suspect, std::span<const Mutant> others, Episodes runs,
                const Terms& terms);

/// What stands out in all of these runs, which may go on past the verdict.
Strings patterns_in(const Episodes& runs, const Terms& terms, const Naming& naming);

}  // namespace banditcheck
