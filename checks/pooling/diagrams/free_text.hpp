#pragma once

#include <string_view>

// Titles, labels and other strings are not read as statements. These tell when one may say
// something of the graph all the same.

namespace banditcheck {

/// `->` or `<-`, as DOT and DAGitty write an edge.
bool holds_edge_sign(std::string_view text);
/// Those, or whatever else people draw an edge with, such as `=>`, `a -- b` or Unicode's arrows.
bool holds_arrow(std::string_view text);

/// Whether it says that something cannot be seen.
bool speaks_of_hiding(std::string_view text);
/// Whether it says that, or that two things are joined other than by one arrow.
bool speaks_of_confounding(std::string_view text);

/// Refuses the text between two quotes if it holds statements, as when a closing quote is lost.
void refuse_runaway_string(std::string_view text);

}  // namespace banditcheck
