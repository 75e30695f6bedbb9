#pragma once

#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <banditcheck/checks/simulation/formulas/scheduler.hpp>

namespace banditcheck {

/// The phase's updates of the state, in forms that are quicker to compute, which it adds to the
/// graph. A slot may get two: first one for all actions, and then the played action's.
std::vector<PlannedAssignment> planned_updates(Graph& graph, const CompiledPhase& phase);

}  // namespace banditcheck
