#pragma once

#include <banditcheck/checks/conformance/mutants/patches.hpp>

namespace banditcheck {

/// The definition with each named bug of regressions, late feedback, forgetting and rewards outside
/// [0, 1], as far as it has those.
std::vector<BuggyDefinition> with_each_tally_bug(const Definition& definition, RewardRange rewards);

}  // namespace banditcheck
