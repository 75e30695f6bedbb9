#pragma once

#include <string>
#include <string_view>

namespace banditcheck {

/// Text as one CSV cell. An apostrophe goes before what a spreadsheet would take for a formula.
std::string csv_cell(std::string_view text);
/// A cell's text without that apostrophe.
std::string_view without_formula_guard(std::string_view cell);

/// With "\n" for each end of a line, as a cell is read whichever the file has.
std::string with_plain_line_ends(std::string_view text);

}  // namespace banditcheck
