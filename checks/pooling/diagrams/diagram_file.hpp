#pragma once

#include <banditcheck/checks/pooling/graphs/diagram.hpp>

namespace banditcheck {

/// Whether the text is for `parse_diagram`: that is, not meant as BIF, however faulty.
bool is_diagram(std::string_view text);

/// Reads a diagram in any of the formats of `readers.hpp`: alone, under a title, or in a string of
/// R or Python. Throws `std::invalid_argument` with the line and the cause.
Diagram parse_diagram(std::string_view text);

}  // namespace banditcheck
