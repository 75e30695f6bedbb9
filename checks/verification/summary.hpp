#pragma once

#include <banditcheck/checks/experiments/effort.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// A heading, and then one row for each theorem among these claims.
std::vector<Strings> summary_rows(const std::vector<CheckedClaim>& claims);

/// The weakest verdict. A claim whose control survived counts as inconclusive.
Verdict overall_verdict(const std::vector<CheckedClaim>& claims);

/// What the words in those rows mean, in lines of at most 100 columns.
std::string_view summary_legend();

/// One line that counts the verdicts, and names the claims that a build without Z3 left out.
std::string tally_of(const std::vector<CheckedClaim>& claims, const Effort& effort,
                     const Strings& left_out);
}  // namespace banditcheck
