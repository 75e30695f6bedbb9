#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/pooling/fitting/log_counts.hpp>

namespace banditcheck {

/// The frequencies of the log, as an environment. A bin pays the mean of the cell's rewards in it.
/// A cell with no rows has chance 0, and the law of its whole context.
LabelledEnvironment fitted_environment(const LogCounts& counts);

}  // namespace banditcheck
