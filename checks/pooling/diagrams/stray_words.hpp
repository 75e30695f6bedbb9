#pragma once

#include <banditcheck/checks/pooling/diagrams/diagram_builder.hpp>
#include <optional>

namespace banditcheck {

/// DOT and DAGitty need no sign between two statements, so one that has lost its quotes or its
/// arrow is read as several. This is what of a statement may show that.
struct StatementShape {
  bool is_edge = false;
  /// The first of its names, if it has nothing else but commas or braces.
  std::optional<Node> bare_name = {};
  bool has_braces = false;
  Count last_line = 0;
};

/// For two statements on one line, with no `;` between.
void refuse_stray_word(const StatementShape& first, const StatementShape& second,
                       const DiagramBuilder& builder);

}  // namespace banditcheck
