#pragma once

#include <banditcheck/checks/conformance/explain/form.hpp>

namespace banditcheck {

// Stated chances tell a number far more exactly than moves do. Only laws without draws have any to
// compare. These throw `OutOfTime`.

bool states_chances(const Episodes& runs);

/// The form with round numbers near `guess` that give every stated chance, at the least tolerance
/// that it takes. They come with their ranges.
std::optional<Explanation> fit_stated_chances(const Form& form, const DialValues& guess,
                                              const Episodes& runs,
                                              const DiagnosisRequest& request);

/// What is wrong with the stated chances, if the moves are the candidate's.
std::optional<KnownBug> bug_in_stated_chances(const Mutant& candidate, const Episodes& runs,
                                              const Terms& terms);

}  // namespace banditcheck
