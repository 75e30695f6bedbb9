#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

// What may explain some moves, before any number is fitted.

/// The catalogue's policies of one kind that could have been given what the moves were, but for
/// `constant` and the definition. The best known come first.
Diagnosis catalogue_candidates(const DiagnosisRequest& request, bool is_random);

/// The policy that always makes the first move of the runs.
Explanation constant_candidate(const Episodes& runs, const Terms& terms);

inline bool is_constant(const Explanation& found) {
  return found.base->twin && found.base->twin->family == Family::constant;
}

/// Each policy as it is, under each other clock, and with each warm start that the runs allow.
Diagnosis in_each_shape(const Diagnosis& policies, const Episodes& runs);

enum class Mistakes : std::uint8_t { known_bugs, miswritings };

/// Each policy with each one mistake that shows within a run.
Diagnosis with_each_mistake(const Diagnosis& policies, Mistakes kind,
                            const DiagnosisRequest& request);

/// A wrong formula with each slip in drawing on top.
Diagnosis with_each_slip(const Explanation& wrong);

Explanation with_batch(Explanation found, Count batch);

}  // namespace banditcheck
