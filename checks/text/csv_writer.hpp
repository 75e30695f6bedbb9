#pragma once

#include <string>
#include <string_view>

namespace banditcheck {

/// Text as one CSV cell. An apostrophe goes before what a spreadsheet would take for a formula.
std::string csv_cell(std::string_view text);

}  // namespace banditcheck
