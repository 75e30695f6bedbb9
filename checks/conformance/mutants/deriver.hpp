#pragma once

#include <banditcheck/checks/conformance/mutants/mutant.hpp>

namespace banditcheck {

/// The mistakes that could be made in writing this policy, each once: the named bugs, each number
/// 15% off, and each part of a formula miswritten. Throws `std::invalid_argument` if the policy is
/// too large for that.
std::vector<Mutant> derive_mutants(const PolicyFile& policy, RewardRange rewards = {});

/// Those that have a name, and the further ones that are only tried as explanations.
std::vector<Mutant> derive_known_bugs(const PolicyFile& policy, RewardRange rewards);

}  // namespace banditcheck
