#pragma once

#include <banditcheck/checks/cli/command.hpp>

namespace banditcheck {

/// For `fit`.
Answer fit_log(const Arguments& arguments);
/// For `report --log`.
Answer report_on_log(const Arguments& arguments);

}  // namespace banditcheck
