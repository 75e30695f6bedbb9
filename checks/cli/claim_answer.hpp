#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/experiments/effort.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// The answer of a command that checks claims.
Answer answer_with(const std::vector<CheckedClaim>& claims, const Effort& effort,
                   const Strings& left_out = {});

/// One line that counts the verdicts, and names the claims that a build without Z3 left out.
std::string tally_of(const std::vector<CheckedClaim>& claims, const Effort& effort,
                     const Strings& left_out);

}  // namespace banditcheck
