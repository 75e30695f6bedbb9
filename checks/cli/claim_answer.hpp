#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/simulation/effort.hpp>
#include <banditcheck/checks/statistics/finding.hpp>

namespace banditcheck {

/// The answer of a command that checks claims.
Answer answer_with(const std::vector<CheckedClaim>& claims, const Effort& effort);

}  // namespace banditcheck
