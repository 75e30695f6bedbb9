#pragma once

#include <banditcheck/checks/pooling/inspection/fitted_log.hpp>
#include <banditcheck/checks/pooling/inspection/inspection.hpp>

namespace banditcheck {

/// What `fit` says of a log: whether pooling is safe, which policy to run, and the numbers.
Inspection inspect_log(const FittedLog& log);

}  // namespace banditcheck
