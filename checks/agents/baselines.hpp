#pragma once

#include <banditcheck/checks/agents/contender.hpp>

#include <vector>

namespace banditcheck {

/// `uniform`, `corral` and `corral-as-published`.
std::vector<Contender> randomised_baselines();

}  // namespace banditcheck
