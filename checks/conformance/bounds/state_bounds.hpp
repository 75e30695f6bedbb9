#pragma once

#include <banditcheck/checks/conformance/bounds/box_values.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>

namespace banditcheck {

/// The range of the state, in any run of these sizes. Frozen values are left unbounded.
Invariants bound_state(const CompiledPolicy& policy, const Box& sizes, const Domain& domain);

/// The updates, in these moments, of an action that was just played or of one that was not.
Box updating(const CompiledPolicy& policy, Box moments, bool is_played);

}  // namespace banditcheck
