#pragma once

#include <banditcheck/checks/report/figure.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// Regret against the bound, by horizon, for each environment that the claims are about.
Figure claim_figure(const std::vector<CheckedClaim>& claims);

}  // namespace banditcheck
