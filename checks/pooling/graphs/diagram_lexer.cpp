#include <algorithm>
#include <banditcheck/checks/pooling/graphs/diagram_lexer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <cctype>

namespace banditcheck {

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
  refuse("expected {}, found {}", expected,
         quote(bare_word().empty() ? rest().substr(0, 1) : bare_word()));
}

void DiagramLexer::expect(char mark) {
  if (!take(mark)) fail(fmt::format("'{}'", mark));
}

std::string DiagramLexer::keyword() { return at_end() ? "" : lower_case(bare_word()); }

bool DiagramLexer::take_keyword(std::string_view word) {
  if (keyword() != word) return false;
  consume(word.size());
  return true;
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
  // Word processors put these in. Taken as letters, they would silently split or join names.
  for (const char* sign :
       {"\u201c", "\u201d", "\u2192", "\u2190", "\u2194", "\u2013", "\u2014", "\u00a0"}) {
    if (word.find(sign) != std::string::npos)
      refuse("{} holds a typographic quote, dash, arrow or space; type a plain one", quote(word));
  }
  consume(word.size());
  if (bare_word().starts_with('-'))
    refuse("the name {} needs quotes", quote(word + std::string(bare_word())));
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
