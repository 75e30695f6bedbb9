#pragma once

#include <banditcheck/checks/report/figure.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// Regret against the bound, by horizon, for each environment that the claims are about.
/// There is a figure for each environment.
std::vector<Figure> claim_figures(const std::vector<CheckedClaim>& claims);

}  // namespace banditcheck
