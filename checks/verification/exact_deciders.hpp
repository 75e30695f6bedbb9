#pragma once

#include <banditcheck/checks/system/deadline.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// Computes the chance of failure as a fraction.
Finding decide_concentration(const ConcentrationTrial& trial, const Situation& situation,
                             const Deadline& deadline);

/// Computes the least regret sum of all policies as a fraction.
Finding decide_frontier(const FrontierTrial& trial, const Deadline& deadline);

}  // namespace banditcheck
