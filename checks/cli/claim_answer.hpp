#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/experiments/effort.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// `summary` gives one row for each theorem, and in full only the claims that did not hold.
enum class Detail : bool { full, summary };

/// The answer of a command that checks claims.
Answer answer_with(const std::vector<CheckedClaim>& claims, const Effort& effort,
                   const Strings& left_out = {}, Detail detail = Detail::full);

}  // namespace banditcheck
