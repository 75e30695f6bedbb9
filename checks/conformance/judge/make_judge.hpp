#pragma once

#include <banditcheck/checks/conformance/judge/judge.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>

namespace banditcheck {

/// The judge that suits the policy. Only a betting one reads `mutants`, which must outlive it. A
/// judge that `serves_search` asks more before it counts a branch as reached.
std::unique_ptr<Judge> make_judge(const Terms& terms, std::span<const Mutant> mutants = {},
                                  Naming naming = {}, bool serves_search = false);

}  // namespace banditcheck
