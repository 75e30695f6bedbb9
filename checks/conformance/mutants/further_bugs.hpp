#pragma once

#include <banditcheck/checks/conformance/mutants/patches.hpp>

namespace banditcheck {

/// The definition with each known bug that is only tried as an explanation, and is no part of any
/// control.
std::vector<BuggyDefinition> with_each_further_bug(const Definition& definition);

}  // namespace banditcheck
