#pragma once

#include <banditcheck/checks/pooling/fitting/log_counts.hpp>

namespace banditcheck {

// Each holds except with probability `alpha` if the log does not drift, whatever its policy.

/// For a cell's mean, in the log's units. It takes no value to lie beyond those of the whole log.
Interval mean_interval(const LogCell& cell, const ScoreScale& scale, double alpha);

/// How far apart two actions' chances of one reward, or one range of bins, may be in one context,
/// among the cells that have rows.
double largest_difference_allowed(const LogCounts& counts, double alpha);

}  // namespace banditcheck
