#include <algorithm>
#include <array>
#include <banditcheck/checks/pooling/diagrams/characters.hpp>
#include <banditcheck/checks/pooling/diagrams/diagram_lexer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <cctype>

namespace banditcheck {

bool is_graph_keyword(std::string_view word) {
  constexpr std::array<std::string_view, 6> kinds{"digraph", "graph", "dag", "pdag", "mag", "pag"};
  return std::ranges::count(kinds, word) > 0;
}

std::string_view DiagramLexer::bare_word() const {
  const auto is_in_word = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c >= 0x80;
  };
  const std::string_view text = rest();
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const auto* end = std::find_if_not(text.begin() + sign, text.end(), is_in_word);
  return end == text.begin() + sign ? "" : std::string_view(text.begin(), end);
}

void DiagramLexer::fail(std::string_view expected) {
  if (at_end()) refuse("expected {}, but the file ends", expected);
  blame(line());
  refuse("expected {}, found {}", expected,
         quote(bare_word().empty() ? rest().substr(0, 1) : bare_word()));
}

void DiagramLexer::expect(char mark) {
  if (!take(mark)) fail(fmt::format("'{}'", mark));
}

std::string DiagramLexer::keyword() { return lower_case(next_word()); }

bool DiagramLexer::take_keyword(std::string_view word) {
  if (keyword() != word) return false;
  consume(word.size());
  return true;
}

bool DiagramLexer::is_at_header() const {
  DiagramLexer ahead = *this;
  ahead.take_keyword("strict");
  const std::string kind = ahead.keyword();
  if (!is_graph_keyword(kind)) return false;
  ahead.take_keyword(kind);
  if (ahead.take('"')) {
    ahead.quoted_text();
  } else {
    // A title such as "DAG" may stand above the real header.
    if (is_graph_keyword(ahead.keyword()) && ahead.line() > ahead.blamed_line()) return false;
    ahead.consume(ahead.next_word().size());
  }
  return ahead.is_next('{');
}

std::optional<std::string> DiagramLexer::take_arrow() {
  for (const std::string_view arrow :
       {"<->", "<-@", "@->", "--@", "@--", "@-@", "->", "<-", "--"}) {
    if (at_end() || !rest().starts_with(arrow)) continue;
    consume(arrow.size());
    return std::string(arrow);
  }
  return {};
}

std::string DiagramLexer::name() {
  if (take('<')) return html_text();
  if (take('"')) {
    std::string text = quoted_text();
    while (take('+')) {
      expect('"');
      text += quoted_text();
    }
    return text;
  }
  std::string word(bare_word());
  if (word.empty()) fail("a name");
  consume(word.size());
  // Word processors put these in. Taken as letters, they would silently split or join names.
  for (const char32_t sign : characters_of(word)) {
    if (sign < 0x80 || is_letter_or_digit(sign)) continue;
    refuse(
        "{} holds U+{:04X}, a typographic sign or space; type a plain one, or put the name in "
        "quotes",
        quote(word), static_cast<unsigned>(sign));
  }
  if (bare_word().starts_with('-') || rest().starts_with('#')) {
    const std::string_view more = rest().substr(0, rest().find_first_of(" \t\r\n;"));
    refuse("the name {} needs quotes", quote(word + std::string(more)));
  }
  return word;
}

std::string DiagramLexer::quoted_text() {
  std::string text;
  std::string_view left = rest();
  while (!left.starts_with('"')) {
    if (left.empty()) refuse("a quote is never closed");
    if (left.starts_with("\\\n") || left.starts_with("\\\r")) {
      left.remove_prefix(left.starts_with("\\\r\n") ? 3 : 2);
    } else {
      const bool is_pair = left.starts_with("\\\"") || left.starts_with("\\\\");
      text += left.starts_with("\\\"") ? "\"" : left.substr(0, is_pair ? 2 : 1);
      left.remove_prefix(is_pair ? 2 : 1);
    }
  }
  consume(rest().size() - left.size() + 1);
  return text;
}

std::string DiagramLexer::html_text() {
  const std::string_view text = rest();
  std::size_t open = 1;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '<') ++open;
    if (text[i] != '>' || --open > 0) continue;
    consume(i + 1);
    return std::string(text.substr(0, i));
  }
  refuse("a '<' is never closed");
}

}  // namespace banditcheck
