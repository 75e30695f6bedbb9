#pragma once

#include <banditcheck/checks/pooling/diagrams/attributes.hpp>

namespace banditcheck {

/// The sign of an edge `written` so, as Graphviz would draw it. A circle end is DAGitty's `@`.
/// Refuses any other end that is no arrowhead, and attributes that contradict the drawing.
std::string drawn_arrow(const std::string& written, const Attributes& own,
                        const Attributes& defaults = {});

}  // namespace banditcheck
