#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>
#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>

namespace banditcheck {

// What may explain the moves of a deterministic program, in the order in which they are offered.

/// The catalogue's policies of the same kind as `policy`, but for itself and `constant`.
Diagnosis catalogue_candidates(const CompiledPolicy& policy, bool has_contexts);

/// Those of the forms that fit the runs with some value of one of their numbers, under any clock.
/// Each has the roundest such value. Throws `OutOfTime`.
Diagnosis fitted_candidates(const Diagnosis& forms, const std::vector<Episode>& runs,
                            const Terms& terms);

/// The known bugs that fit the runs together with another value of one of the policy's numbers.
/// Throws `OutOfTime`.
Diagnosis fitted_bugs(std::span<const Mutant> mutants, const std::vector<Episode>& runs,
                      const Terms& terms);

}  // namespace banditcheck
