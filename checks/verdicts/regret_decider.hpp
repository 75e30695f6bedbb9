#pragma once

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// Tests the hypotheses, then vacuity, and then samples until the interval leaves the bound.
/// The finding's case is left for the caller to name.
Finding decide_regret(const RegretStatement& statement, const Contender& contender,
                      const Situation& situation, const Effort& effort);

}  // namespace banditcheck
