#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/readers.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

/// Names between semicolons or commas. A latent one is in parentheses.
void read_tetrad_nodes(std::string_view line, DiagramBuilder& builder) {
  const bool has_semicolons = line.find(';') != std::string_view::npos;
  for (const std::string& name : split(line, has_semicolons ? ';' : ',')) {
    if (name.starts_with('(') && name.ends_with(')')) {
      builder.add(name.substr(1, name.size() - 2), {{"latent", "yes"}});
    } else if (!name.empty()) {
      builder.add(name);
    }
  }
}

/// Such as `-->` or `o-o`.
bool is_tetrad_sign(const std::string& word) {
  return word.size() == 3 && word.find_first_of("-<o") == 0 && word[1] == '-' &&
         word.find_last_of("->o") == 2;
}

/// Tetrad adds these to the edges of a PAG only.
bool is_pag_property(const std::string& word) {
  return word == "dd" || word == "nl" || word == "pd" || word == "pl";
}

/// Reads `1. A --> B`, which a bootstrap's frequencies in brackets may follow.
void read_tetrad_edge(std::string_view line, DiagramBuilder& builder) {
  static const Attributes arrows{{"-->", "->"}, {"<--", "<-"}};
  Strings words = words_in(line);
  if (words.front().ends_with('.')) words.erase(words.begin());
  const auto sign = std::ranges::find_if(words, is_tetrad_sign);
  if (sign == words.end()) refuse("expected an edge such as 1. A --> B, found {}", quote(line));
  const Node left = builder.listed(join({words.begin(), sign}, " "));

  std::string right = join({sign + 1, words.end()}, " ");
  if (!builder.has(right)) {
    if (std::any_of(sign + 1, words.end(), is_pag_property))
      refuse(
          "dd, nl, pd and pl mark the edges of a pag, which stands for many causal graphs; draw "
          "one, as a dag");
    right = right.substr(0, right.find(" ["));
  }
  builder.join(left, arrows.contains(*sign) ? arrows.at(*sign) : *sign, builder.listed(right));
}

/// Scores, such as `BIC: -10405.01`.
void skip_tetrad_attribute(std::string_view line, DiagramBuilder& /*builder*/) {
  if (std::ranges::any_of(words_in(line), is_tetrad_sign))
    refuse("this edge is among the attributes; move it under Graph Edges:");
}

}  // namespace

bool opens_tetrad(DiagramLexer lexer) {
  return !lexer.at_end() && lexer.take_line() == "Graph Nodes:";
}

void read_tetrad(DiagramLexer& lexer, DiagramBuilder& builder) {
  lexer.take_line();
  auto* read_line = read_tetrad_nodes;
  while (!lexer.rest().empty()) {
    const std::string_view line = lexer.take_line();
    if (line == "Graph Nodes:") refuse("a second graph begins; keep one");
    if (line.find(" triples") != std::string_view::npos && line.ends_with(':'))
      refuse(
          "a graph with ambiguous or underlined triples stands for many causal graphs; draw one");
    if (line == "Graph Edges:") {
      read_line = read_tetrad_edge;
    } else if (read_line != read_tetrad_nodes && line.ends_with(" Attributes:")) {
      read_line = skip_tetrad_attribute;
    } else if (!line.empty()) {
      read_line(line, builder);
    }
  }
  if (read_line == read_tetrad_nodes) refuse("expected Graph Edges:, but the file ends");
}

}  // namespace banditcheck
