#pragma once

#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/policies/reward_range.hpp>

namespace banditcheck {

/// Whether a condition that has failed for an action fails for it in every later round. It goes by
/// the form alone, so it may miss some.
bool fails_for_good(const Graph& graph, NodeId condition, RewardRange rewards);

}  // namespace banditcheck
