#pragma once

#include <banditcheck/checks/pooling/diagrams/diagram_builder.hpp>
#include <banditcheck/checks/pooling/diagrams/diagram_lexer.hpp>

namespace banditcheck {

/// Consumes one graph, from its first word to its last. A refusal leaves `blamed_line` at the
/// place.
using DiagramReader = void (*)(DiagramLexer& lexer, DiagramBuilder& builder);

// Each `opens_…` says whether such a graph begins at the next word, however faulty the rest.

/// DOT, or DAGitty's text with or without its header.
void read_dot(DiagramLexer& lexer, DiagramBuilder& builder);

bool opens_gml(DiagramLexer lexer);
void read_gml(DiagramLexer& lexer, DiagramBuilder& builder);

/// bnlearn's `[A][B|A]`.
bool opens_model_string(DiagramLexer lexer);
void read_model_string(DiagramLexer& lexer, DiagramBuilder& builder);

/// Tetrad's text, which causal-learn writes too.
bool opens_tetrad(DiagramLexer lexer);
void read_tetrad(DiagramLexer& lexer, DiagramBuilder& builder);

/// DAGitty's old form: a list of variables, an empty line, and their children.
bool opens_old_dagitty(DiagramLexer lexer);
void read_old_dagitty(DiagramLexer& lexer, DiagramBuilder& builder);

/// The pieces of a line between spaces and tabs.
Strings words_in(std::string_view line);

}  // namespace banditcheck
