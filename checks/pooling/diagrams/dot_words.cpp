#include <banditcheck/checks/pooling/diagrams/dot_words.hpp>
#include <banditcheck/checks/pooling/diagrams/free_text.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

DotWords::DotWords(DiagramLexer& lexer) : lexer_(lexer), has_header_(lexer.is_at_header()) {
  if (!has_header_) return;
  lexer_.take_keyword("strict");
  const std::string kind = lexer_.keyword();
  lexer_.take_keyword(kind);
  if (kind == "mag" || kind == "pag")
    refuse("a {} stands for many causal graphs; draw one, as a dag", kind);
  is_dot_ = kind.ends_with("graph");
  if (!lexer_.is_next('{')) lexer_.name();
  lexer_.expect('{');
}

// DOT's keywords are in any letter case. DAGitty has two, in lower case only.
bool DotWords::is_at_keyword() {
  const std::string word = is_dot_ ? lexer_.keyword() : std::string(lexer_.next_word());
  return word == "graph" || word == "node" || (is_dot_ && (word == "edge" || word == "digraph"));
}

std::string DotWords::take_defaults_keyword() {
  DiagramLexer ahead = lexer_;
  std::string word = ahead.keyword();
  ahead.take_keyword(word);
  if (!has_header_ && is_graph_keyword(word) && !ahead.is_next('[') && !ahead.take_arrow()) {
    lexer_.blame(lexer_.line());
    refuse("expected a header such as dag {{ or digraph NAME {{, at the start of its line");
  }
  if (!is_at_keyword() || !ahead.is_next('[') || (word != "graph" && !is_dot_)) return "";
  lexer_.take_keyword(word);
  return word;
}

// In DAGitty it is a name, unless a subgraph plainly follows.
bool DotWords::take_subgraph_keyword() {
  DiagramLexer ahead = lexer_;
  if (!ahead.take_keyword("subgraph")) return false;
  ahead.consume(ahead.next_word().size());
  return (is_dot_ || ahead.is_next('{')) && lexer_.take_keyword("subgraph");
}

std::string DotWords::name() {
  const bool is_keyword = is_at_keyword();
  const bool is_html = lexer_.is_next('<');
  std::string text = lexer_.name();
  // Otherwise `a <=> b` would be three names and no edge.
  if (is_html && (!is_dot_ || text.find_first_not_of("=-~ ") == std::string::npos))
    refuse("expected a name, or an edge such as -> or <->, found {}", quote("<" + text + ">"));
  if (is_keyword)
    refuse("{} is a keyword{}; as a name it needs quotes", quote(text),
           is_dot_ ? "" : ", but DAGitty has no defaults for nodes");
  if (holds_edge_sign(text))
    refuse("the name {} holds an arrow; put quotes around each name, not around an edge",
           quote(text));
  return text;
}

Attribute DotWords::attribute(std::string key) {
  Attribute given{std::move(key), {}, !is_dot_};
  if (!lexer_.take('=')) return given;
  const std::size_t start = lexer_.rest().find_first_not_of(" \t");
  if (start != std::string_view::npos && lexer_.rest()[start] == '#')
    refuse("the value of {} needs quotes, since # begins a comment", quote(given.key));
  given.value = lexer_.name();
  return given;
}

Attributes DotWords::attributes(void (*add)(Attributes&, const Attribute&)) {
  Attributes known;
  while (lexer_.take('[')) {
    while (!lexer_.take(']')) {
      if (!lexer_.take(',') && !lexer_.take(';')) add(known, attribute(lexer_.name()));
    }
  }
  return known;
}

void DotWords::skip_ports() {
  while (is_dot_ && lexer_.take(':')) {
    const std::string port = lexer_.name();
    if (speaks_of_hiding(port))
      refuse("{} after a colon is a port, not a mark; write NAME [latent=true]", quote(port));
  }
}

}  // namespace banditcheck
