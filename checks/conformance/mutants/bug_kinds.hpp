#pragma once

#include <banditcheck/checks/conformance/mutants/patches.hpp>

namespace banditcheck {

/// The definition with each named bug that could apply: the patches, mistakes in choosing, in the
/// phases and in their tests, and the slips. Some change nothing, or do not compile.
std::vector<BuggyDefinition> with_each_known_bug(const Definition& definition, RewardRange rewards);

}  // namespace banditcheck
