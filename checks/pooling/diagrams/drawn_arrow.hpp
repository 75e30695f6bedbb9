#pragma once

#include <banditcheck/checks/pooling/diagrams/attributes.hpp>

namespace banditcheck {

/// The sign of an edge `written` so, as Graphviz would draw it. A circle end is DAGitty's `@`.
/// Refuses any other end that is no arrowhead, and attributes that contradict the drawing.
std::string drawn_arrow(const std::string& written, const Attributes& own,
                        const Attributes& defaults = {});

/// The same in DOT or DAGitty. Where DAGitty's sign decides, the drawing must agree with it.
std::string arrow_meant(const std::string& written, const Attributes& own,
                        const Attributes& defaults, bool is_dot);

}  // namespace banditcheck
