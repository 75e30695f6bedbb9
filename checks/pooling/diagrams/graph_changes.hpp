#pragma once

#include <banditcheck/checks/pooling/diagrams/source_code.hpp>

namespace banditcheck {

/// Whether a function of this name makes a graph of a string, and changes nothing in it.
bool is_graph_reader(std::string_view function);

/// Refuses code that may change the graph whose string begins at `place`. Gives whether the code
/// sets its exposures or outcomes. All strings must have been passed.
bool require_unchanged(const SourceCode& code, std::size_t place);

}  // namespace banditcheck
