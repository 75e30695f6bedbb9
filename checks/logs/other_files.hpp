#pragma once

#include <banditcheck/checks/logs/table_shape.hpp>

namespace banditcheck {

/// For a file in which no table was found: says what it seems to be, and what to do.
[[noreturn]] void refuse_as_no_log(const Strings& opening, const KeyColumns& keys);

}  // namespace banditcheck
