#pragma once

#include <banditcheck/checks/experiments/effort.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// Implications are checked on every DAG of up to five nodes. Statements about laws are checked on
/// every DAG of up to four, and on a seeded sample with five or six.
Finding decide_graphs(const GraphTrial& trial, const Effort& effort);

}  // namespace banditcheck
