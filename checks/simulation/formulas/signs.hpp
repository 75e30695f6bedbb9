#pragma once

#include <banditcheck/checks/simulation/formulas/plan.hpp>

namespace banditcheck {

/// By node: whether its intervals never reach below 0. `blank` holds the constants of those `used`.
std::vector<bool> signs_in(const FilePlan& plan, const std::vector<NodeId>& used,
                           RewardRange rewards);

}  // namespace banditcheck
