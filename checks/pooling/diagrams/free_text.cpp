#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/characters.hpp>
#include <banditcheck/checks/pooling/diagrams/free_text.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <cctype>

namespace banditcheck {
namespace {

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [text](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool is_ascii_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

/// Whether one of `stems` occurs, in any letter case, and whatever stands between its words.
bool holds_stem(std::string_view text, std::initializer_list<std::string_view> stems) {
  std::string words = lower_case(text);
  std::ranges::replace_if(words, [](char c) { return !is_ascii_letter(c); }, ' ');
  return holds_any(words, stems);
}

/// Unicode's blocks of arrows, and its triangles that point sideways.
bool is_arrow_character(char32_t character) {
  const auto in = [character](char32_t first, char32_t last) {
    return first <= character && character <= last;
  };
  return in(0x2190, 0x21FF) || in(0x25B6, 0x25C5) || in(0x2794, 0x27BF) || in(0x27F0, 0x27FF) ||
         in(0x2900, 0x297F) || in(0x2B00, 0x2B11) || in(0x2B30, 0x2B4F) || in(0x2B60, 0x2BB8) ||
         in(0xFFE9, 0xFFEC) || in(0x1F800, 0x1F8FF);
}

/// Unlike a rule under a heading, this has a word on each side.
bool holds_undirected_edge(std::string_view text) {
  const std::size_t first = text.find_first_not_of("-|: \t");
  const std::size_t last = text.find_last_not_of("-|: \t");
  return first != std::string_view::npos && holds_any(text.substr(first, last - first), {"--"});
}

}  // namespace

bool holds_edge_sign(std::string_view text) { return holds_any(text, {"->", "<-"}); }

bool holds_arrow(std::string_view text) {
  char32_t previous = ' ';
  for (const char32_t character : characters_of(valid_utf8(std::string(text)))) {
    const bool ends_shaft = character == '>' && (is_dash(previous) || previous == '=');
    if (ends_shaft || (previous == '<' && is_dash(character)) || is_arrow_character(character))
      return true;
    previous = character;
  }
  return holds_undirected_edge(text);
}

bool speaks_of_hiding(std::string_view text) {
  return holds_stem(text, {"latent", "hidden", "unseen", "unobserv", "not observ", "non observ",
                           "unmeasur", "not measur", "unrecorded"});
}

bool speaks_of_confounding(std::string_view text) {
  return speaks_of_hiding(text) ||
         holds_stem(text, {"confound", "common cause", "bidirect", "bi direct", "undirected"}) ||
         holds_any(text, {"<->", "<-->", "<=>", "↔", "⟷", "⇔", "⟺", "⇄", "⇆", "⇿", "⬌"}) ||
         text == "---" || text == "o->" || text == "<-o" || text == "o-o";
}

void refuse_runaway_string(std::string_view text) {
  const std::size_t first = text.find_first_of("[]");
  const std::size_t last = text.find_last_of("[]");
  const bool joins_two_lists = first != std::string_view::npos && text[first] == ']' &&
                               text[last] == '[' &&
                               std::ranges::any_of(text.substr(last), is_ascii_letter);
  if (joins_two_lists || (holds_any(text, {"\n", "\r"}) && holds_edge_sign(text)))
    refuse(
        "the string {} runs on over other statements; close it with a plain \", or write \\n for "
        "a line break in it",
        quote(text));
}

}  // namespace banditcheck
