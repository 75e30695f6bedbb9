#pragma once

#include <banditcheck/checks/logs/line_reader.hpp>
#include <banditcheck/checks/logs/table_shape.hpp>

namespace banditcheck {

/// Looks past any titles for a header, or for the first row where columns go by place. Throws
/// `std::invalid_argument`.
TableShape find_table(const LineReader& lines, const KeyColumns& keys);

}  // namespace banditcheck
