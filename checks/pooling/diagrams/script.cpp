#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/readers.hpp>
#include <banditcheck/checks/pooling/diagrams/script.hpp>
#include <banditcheck/checks/pooling/diagrams/source_code.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

[[noreturn]] void refuse_code(const SourceCode& code, std::size_t place, std::string_view cause) {
  refuse(
      "line {}: {}, and code is not run; save the finished graph, as with cat(g, file = "
      "\"g.txt\") for dagitty, write.dot for bnlearn or write_gml for networkx",
      code.line_at(place), cause);
}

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

bool is_a_graph(const SourceCode& code, const StringLiteral& literal) {
  const std::string_view function = name_before(code, literal.begin, "(");
  if (function == "dagitty" || function == "model2network") return true;
  if (literal.text.find_first_of("{[") == std::string::npos) return false;
  const DiagramLexer lexer(literal.text);
  return lexer.is_at_header() || opens_gml(lexer) || opens_model_string(lexer);
}

std::optional<StringLiteral> next_graph(SourceCode& code, std::size_t limit) {
  while (auto literal = code.next_string(limit)) {
    if (is_a_graph(code, *literal)) return literal;
  }
  return {};
}

/// Whether an operator, a method or a second string goes on with the text that ends at `place`.
bool is_continued(const SourceCode& code, std::size_t place) {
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
      refuse_code(code, place, fmt::format("the code edits the graph in {}", variable));
  }
}

/// The string must be a reader's whole argument, a variable's whole value, or printed by R.
void require_whole(const SourceCode& code, const StringLiteral& graph) {
  static const Strings readers{"dagitty",   "model2network", "grViz",
                               "parse_gml", "Source",        "graph_from_dot_data"};
  const std::string_view before = trim(code.bare().substr(0, graph.begin));
  const std::string_view variable =
      name_before(code, graph.begin, before.ends_with('=') ? "=" : "<-");
  const bool stands_alone = std::ranges::count(readers, name_before(code, graph.begin, "(")) > 0 ||
                            !variable.empty() || before.empty() || before.ends_with("[1]");
  if (!stands_alone || is_continued(code, graph.end))
    refuse_code(code, graph.begin, "the code builds the graph from pieces");
  if (!variable.empty()) require_unedited(code, variable);
}

/// Where R assigns to a part of an object, as in `latents(g) <- "U"`.
std::optional<std::size_t> assignment_to(const SourceCode& code, std::string_view part) {
  for (const std::size_t place : code.places_of(part)) {
    const std::string_view call = code_after(code, place + part.size());
    const std::string_view next = trim(call.substr(call.find(')') + 1));
    const bool assigns =
        next.starts_with("<-") || (next.starts_with('=') && !next.starts_with("=="));
    if (call.starts_with('(') && assigns) return place;
  }
  return {};
}

void require_unchanged(const SourceCode& code) {
  const auto refuse_change = [&code](std::size_t place, const char* name) {
    refuse_code(code, place, fmt::format("{} changes the graph", name));
  };
  for (const char* function :
       {"setVariableStatus", "set.arc", "set.edge", "drop.arc", "reverse.arc", "add.node",
        "remove.node", "rename.nodes", "add_edge", "add_edges_from", "dagify"}) {
    for (const std::size_t place : code.places_of(function)) refuse_change(place, function);
  }
  for (const char* part :
       {"latents", "arcs", "amat", "parents", "children", "nodes", "modelstring"}) {
    if (const auto place = assignment_to(code, part)) refuse_change(*place, part);
  }
}

}  // namespace

std::optional<ScriptGraph> graph_in_script(std::string_view text, std::size_t limit) {
  SourceCode code(text);
  const auto graph = next_graph(code, limit);
  if (!graph) return {};
  const auto second = next_graph(code, text.size());
  const Count line = code.line_at(graph->begin);
  require_whole(code, *graph);
  if (second)
    refuse("line {}: a second graph begins, after that of line {}; keep one",
           code.line_at(second->begin), line);
  require_unchanged(code);
  for (const char* escape : {"\\u", "\\U", "\\x"}) {
    if (graph->text.find(escape) != std::string::npos)
      refuse_code(code, graph->begin, fmt::format("the string spells a letter with {}", escape));
  }
  return ScriptGraph{std::string(static_cast<std::size_t>(line - 1), '\n') + graph->text,
                     std::string(code.bare()),
                     assignment_to(code, "exposures") || assignment_to(code, "outcomes")};
}

}  // namespace banditcheck
