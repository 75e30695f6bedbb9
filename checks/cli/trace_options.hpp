#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/logs/log_options.hpp>

namespace banditcheck {

/// The log's path, given by position.
Option trace_option();
/// `--column` and `--bin`.
std::vector<Option> log_options();
LogOptions read_log_options(const Arguments& arguments);

}  // namespace banditcheck
