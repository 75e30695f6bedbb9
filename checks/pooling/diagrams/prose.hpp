#pragma once

#include <banditcheck/checks/pooling/graphs/diagram.hpp>
#include <banditcheck/reference/rational.hpp>

namespace banditcheck {

/// A line of a file that is no part of its graph.
struct SkippedLine {
  Count number;
  std::string_view text;
};
using SkippedLines = std::vector<SkippedLine>;

/// Those that are neither empty nor comments.
SkippedLines lines_in(std::string_view text);

/// Whether the line has an arrow, a brace or a square bracket, and is not one of Markdown's fences.
bool looks_like_graph(std::string_view line);

/// The title and the caption of statements that have no braces around them to tell where they end.
SkippedLines prose_around_statements(std::string_view text);

// These throw `std::invalid_argument` with the line and the cure.

/// Refuses a line with only signs between variables, whatever the signs are: it may be an edge.
void refuse_skipped_edges(const SkippedLines& lines, const Diagram& diagram);
/// Refuses a line that calls a variable hidden, if the graph does not.
void refuse_skipped_marks(const SkippedLines& lines, const Diagram& diagram);

}  // namespace banditcheck
