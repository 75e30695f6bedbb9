#pragma once

#include <banditcheck/checks/cli/command.hpp>

namespace banditcheck {

Option trace_option();
Option column_option();
/// As `TraceLayout::columns`.
std::map<std::string, std::string> read_columns(const Arguments& arguments);

}  // namespace banditcheck
