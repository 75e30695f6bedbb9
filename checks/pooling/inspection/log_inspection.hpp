#pragma once

#include <banditcheck/checks/pooling/fitting/log_counts.hpp>
#include <banditcheck/checks/pooling/inspection/inspection.hpp>

namespace banditcheck {

/// What `fit` says of a log and of the environment fitted to it. All of it is right except with
/// probability `alpha`. The slack is that of `horizon`.
Inspection inspect_log(const LogCounts& counts, const Environment& fitted, double alpha,
                       Count horizon);

}  // namespace banditcheck
