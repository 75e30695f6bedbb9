#include <banditcheck/checks/pooling/diagrams/diagram_file.hpp>
#include <banditcheck/checks/pooling/diagrams/other_formats.hpp>
#include <banditcheck/checks/pooling/diagrams/readers.hpp>
#include <banditcheck/checks/pooling/diagrams/script.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/file_kind.hpp>

namespace banditcheck {
namespace {

bool holds_part(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool holds_arrow(std::string_view text) { return holds_part(text, "->") || holds_part(text, "<-"); }

template <class Work>
auto at_blamed_line(const DiagramLexer& lexer, const Work& work) {
  return at_place([&lexer] { return fmt::format("line {}", lexer.blamed_line()); }, work);
}

/// Where a graph begins, and its reader. Without a reader, no line opens one.
struct GraphOpening {
  DiagramReader read = nullptr;
  /// The length of the text from there on.
  std::size_t size = 0;
};

GraphOpening find_opening(std::string_view text) {
  constexpr int longest_title = 1000;
  // The old form has no header to tell it from prose, but has no arrows or braces either.
  const bool may_be_old = !holds_arrow(text) && text.find_first_of("{[") == std::string_view::npos;
  DiagramLexer lexer(text);
  const auto reader_here = [&]() -> DiagramReader {
    if (lexer.is_at_header()) return read_dot;
    if (opens_gml(lexer)) return read_gml;
    if (opens_model_string(lexer)) return read_model_string;
    if (opens_tetrad(lexer)) return read_tetrad;
    return may_be_old && opens_old_dagitty(lexer) ? read_old_dagitty : nullptr;
  };
  return at_blamed_line(lexer, [&] {
    for (int lines = 0; lines < longest_title && !lexer.at_end(); ++lines, lexer.take_line()) {
      if (const DiagramReader read = reader_here()) return GraphOpening{read, lexer.rest().size()};
    }
    return GraphOpening();
  });
}

/// Passes over a title or a caption, until `size` bytes are left. It may not hold part of a graph.
void skip_prose(DiagramLexer& lexer, std::size_t size, DiagramReader format) {
  while (!lexer.at_end() && lexer.rest().size() > size) {
    const std::string_view line = lexer.take_line();
    // Tetrad puts its settings above a graph. Markdown fences one in, with lines such as ```{dot}.
    if (format == read_tetrad || line.starts_with("```")) continue;
    if (holds_arrow(line) || line.find_first_of("{}[]") != std::string_view::npos)
      refuse("expected one graph, but {} is outside it; move that in, or put # before it",
             quote(line));
  }
}

Diagram read_graph_at(std::string_view text, const GraphOpening& opening) {
  DiagramLexer lexer(text);
  DiagramBuilder builder(lexer);
  at_blamed_line(lexer, [&] {
    skip_prose(lexer, opening.size, opening.read);
    opening.read(lexer, builder);
    skip_prose(lexer, 0, opening.read);
  });
  return builder.finish();
}

Diagram read_graph_in(std::string_view text) {
  const GraphOpening opening = find_opening(text);
  try {
    if (opening.read != nullptr) return read_graph_at(text, opening);
    // DAGitty also takes statements alone, if there is an arrow among them.
    if (holds_arrow(text)) return read_graph_at(text, {read_dot, text.size()});
    refuse(
        "found no graph. Expected a Bayesian network in BIF, or a diagram: DAGitty, DOT, GML, "
        "Tetrad's text or bnlearn's model string");
  } catch (const std::invalid_argument&) {
    // Without a header, the format was a guess.
    if (opening.read == nullptr || opening.read == read_old_dagitty) refuse_other_format(text);
    if (opening.read == nullptr && !holds_arrow(text)) refuse_other_kind(text, FileKind::network);
    throw;
  }
}

}  // namespace

bool is_diagram(std::string_view text) {
  DiagramLexer lexer(text);
  const std::string first = at_blamed_line(lexer, [&] { return lexer.keyword(); });
  lexer.take_keyword(first);
  const bool starts_as_bif =
      (first == "network" || first == "variable" || first == "probability") &&
      !lexer.take_arrow() && !lexer.is_next('[') && holds_part(text, "{");
  return !(starts_as_bif || holds_part(text, "type discrete")) ||
         find_opening(text).read != nullptr;
}

Diagram parse_diagram(std::string_view text) {
  refuse_binary(text);
  const auto script = graph_in_script(text, text.size() - find_opening(text).size);
  if (!script) return read_graph_in(text);
  if (find_opening(script->bare_code).read != nullptr)
    refuse("there is one graph in a string and another outside it; keep one");
  Diagram diagram = read_graph_in(script->text);
  if (script->sets_roles) diagram.exposures = diagram.outcomes = {};
  return diagram;
}

}  // namespace banditcheck
