#pragma once

#include <banditcheck/checks/conformance/bounds/box_values.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>

namespace banditcheck {

/// Whether, under a `maximise` phase that is obeyed, the box's action cannot have been passed over
/// in each of the K rounds before, although its state says that it was. In those rounds some action
/// is played twice, and at the second time its index is that of a lately played one. The rounds
/// from `first` on must be of that phase.
bool is_overdue(const CompiledPolicy& policy, const CompiledPhase& phase, const Box& box,
                const Invariants& invariants, double first, double tolerance);

}  // namespace banditcheck
