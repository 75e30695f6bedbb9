#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

/// Drops each explanation that makes the same moves as an earlier one in rehearsals. A known bug
/// that comes to the same as a policy stays, as that one's synonym. Throws `OutOfTime`.
Diagnosis without_restatements(const Diagnosis& diagnosis, const Terms& terms);

}  // namespace banditcheck
