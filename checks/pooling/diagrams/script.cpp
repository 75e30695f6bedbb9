#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/free_text.hpp>
#include <banditcheck/checks/pooling/diagrams/graph_changes.hpp>
#include <banditcheck/checks/pooling/diagrams/readers.hpp>
#include <banditcheck/checks/pooling/diagrams/script.hpp>
#include <banditcheck/checks/pooling/diagrams/source_code.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

/// The code just after a place. No test here needs to see far.
std::string_view code_after(const SourceCode& code, std::size_t place) {
  return trim(code.bare().substr(place, 400));
}

/// The name before `sign`, if that stands just before `place`: a function for "(", say.
std::string_view name_before(const SourceCode& code, std::size_t place, std::string_view sign) {
  const std::string_view before = trim(code.bare().substr(0, place));
  return before.ends_with(sign)
             ? last_identifier(trim(before.substr(0, before.size() - sign.size())))
             : "";
}

/// Whether it stands as a name or an attribute does among DAGitty's statements.
bool is_in_statement(const SourceCode& code, const StringLiteral& literal) {
  const std::size_t reach = std::min<std::size_t>(literal.begin, 400);
  const std::string_view before = trim(code.bare().substr(literal.begin - reach, reach));
  const std::size_t bracket = before.find_last_of("[]()");
  const bool is_in_list = bracket != std::string_view::npos && before[bracket] == '[';
  return (is_in_list && before.ends_with('=')) || before.ends_with("->") ||
         holds_edge_sign(code_after(code, literal.end).substr(0, 2));
}

bool is_a_graph(const SourceCode& code, const StringLiteral& literal) {
  const std::string_view function = name_before(code, literal.begin, "(");
  if (function == "dagitty" || function == "model2network") return true;
  if (literal.text.find_first_of("{[") == std::string::npos) return false;
  const DiagramLexer lexer(literal.text);
  return (lexer.is_at_header() || opens_gml(lexer) || opens_model_string(lexer)) &&
         !is_in_statement(code, literal);
}

std::optional<StringLiteral> next_graph(SourceCode& code, std::size_t limit) {
  while (auto literal = code.next_string(limit)) {
    if (is_a_graph(code, *literal)) return literal;
  }
  return {};
}

/// Whether an operator, a method or a second string goes on with the text that ends at `place`.
bool is_continued(const SourceCode& code, std::size_t place) {
  if (code.bare().substr(place).starts_with('[')) return true;
  const std::string_view next = code_after(code, place);
  if (next.starts_with(".replace") || next.starts_with(".format")) return true;
  return next.find_first_of("+%'\"\\") == 0 && !next.starts_with("%>%");
}

/// Refuses code that builds another string from the one in `variable`.
void require_unedited(const SourceCode& code, std::string_view variable) {
  static const Strings edits{"paste(", "paste0(", "sprintf(", "sub(", "glue(", "str_replace", "+="};
  for (const std::size_t place : code.places_of(variable)) {
    const std::size_t reach = std::min<std::size_t>(place, 200);
    std::string_view before = code.bare().substr(place - reach, reach);
    before.remove_prefix(before.find_last_of("\r\n") + 1);
    const auto precedes = [before](const std::string& edit) {
      return before.find(edit) != std::string::npos;
    };
    if (std::ranges::any_of(edits, precedes) || trim(before).ends_with('+') ||
        is_continued(code, place + variable.size()))
      code.refuse_at(place, fmt::format("the code edits the graph in {}", variable));
  }
}

/// The string must be a reader's whole argument, a variable's whole value, or printed by R.
void require_whole(const SourceCode& code, const StringLiteral& graph) {
  const std::string_view before = trim(code.bare().substr(0, graph.begin));
  const std::string_view variable =
      name_before(code, graph.begin, before.ends_with('=') ? "=" : "<-");
  const bool stands_alone = is_graph_reader(name_before(code, graph.begin, "(")) ||
                            !variable.empty() || before.empty() || before.ends_with("[1]");
  if (!stands_alone || is_continued(code, graph.end))
    code.refuse_at(graph.begin, "the code builds the graph from pieces");
  if (!variable.empty()) require_unedited(code, variable);
}

}  // namespace

std::optional<ScriptGraph> graph_in_script(std::string_view text, std::size_t limit) {
  SourceCode code(text);
  auto graph = next_graph(code, limit);
  if (!graph) return {};
  const auto second = next_graph(code, text.size());
  const Count line = code.line_at(graph->begin);
  require_whole(code, *graph);
  if (second)
    refuse("line {}: a second graph begins, after that of line {}; keep one",
           code.line_at(second->begin), line);
  const bool sets_roles = require_unchanged(code, graph->begin);
  for (const char* escape : {"\\u", "\\U", "\\x"}) {
    if (graph->text.find(escape) != std::string::npos)
      code.refuse_at(graph->begin, fmt::format("the string spells a letter with {}", escape));
  }
  // DiagrammeR takes either quote.
  if (name_before(code, graph->begin, "(") == "grViz") std::ranges::replace(graph->text, '\'', '"');
  return ScriptGraph{std::string(static_cast<std::size_t>(line - 1), '\n') + graph->text,
                     std::string(code.bare()), sets_roles};
}

}  // namespace banditcheck
