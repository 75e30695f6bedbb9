#include <banditcheck/checks/pooling/graphs/bif_lexer.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

constexpr std::string_view word_ends = " \t\r\n\f\v{}()[],;|\"";
constexpr auto nowhere = std::string_view::npos;

/// The length of the interval that `text` begins with, or 0.
std::size_t interval_size(std::string_view text) {
  constexpr std::string_view in_number = "0123456789+-.eEInfity ";
  if (!text.starts_with('(') && !text.starts_with('[')) return 0;
  const std::size_t comma = text.find_first_not_of(in_number, 1);
  if (comma == nowhere || text[comma] != ',') return 0;
  const std::size_t end = text.find_first_not_of(in_number, comma + 1);
  return end != nowhere && (text[end] == ')' || text[end] == ']') ? end + 1 : 0;
}

/// A parenthesis that the word did not open belongs to the row around it.
std::size_t bracketed_word_size(std::string_view text) {
  text = text.substr(0, text.find_first_of(" \t\r\n\f\v{},;|\""));
  text = text.substr(0, std::min(text.find("//"), text.find("/*")));
  int open = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(') ++open;
    if (text[i] == ']' && open > 0) --open;
    if (text[i] == ')' && open-- == 0) return i;
  }
  return text.size();
}

/// Whether a property goes on past its line, or has a number where a row's would begin.
bool may_hold_row(std::string_view property) {
  if (trim(property).find_first_of("\r\n") != nowhere) return true;
  const std::string text = lower_case(property);
  for (const std::string_view start : {")", "table"}) {
    for (auto at = text.find(start); at != nowhere; at = text.find(start, at + 1)) {
      const std::size_t next = text.find_first_not_of(" \t", at + start.size());
      if (next != nowhere && (text[next] == '.' || (text[next] >= '0' && text[next] <= '9')))
        return true;
    }
  }
  return false;
}

}  // namespace

std::string_view BifLexer::bare_word() const {
  const std::string_view run = rest().substr(0, rest().find_first_of(word_ends));
  return run.substr(0, std::min(run.find("//"), run.find("/*")));
}

void BifLexer::fail(std::string_view expected) {
  if (at_end()) refuse("expected {}, but the file ends", expected);
  refuse("expected {}, found {}", expected,
         quote(bare_word().empty() ? rest().substr(0, 1) : bare_word()));
}

void BifLexer::expect(char mark) {
  if (!take(mark)) fail(fmt::format("'{}'", mark));
}

bool BifLexer::take_keyword(std::string_view keyword) {
  if (at_end() || lower_case(bare_word()) != keyword) return false;
  consume(keyword.size());
  return true;
}

std::string BifLexer::word() {
  const bool is_quoted = take('"');
  const std::size_t size = is_quoted ? rest().find('"') : bare_word().size();
  if (size == nowhere) refuse("a quote is never closed");
  if (size == 0) fail("a name or a number");
  std::string text(rest().substr(0, size));
  consume(size + (is_quoted ? 1 : 0));
  return text;
}

std::string BifLexer::state_name() {
  if (at_end() || rest().front() == '"') return word();
  const std::size_t interval = interval_size(rest());
  const std::string name(rest().substr(0, interval > 0 ? interval : bracketed_word_size(rest())));
  if (name.empty()) fail("the name of a state");
  consume(name.size());
  return name;
}

Strings BifLexer::words_until(char closer) {
  Strings words;
  while (!take(closer)) {
    if (!words.empty()) take(',');
    words.push_back(word());
  }
  return words;
}

Strings BifLexer::names_until(char closer, std::size_t expected) {
  Strings words;
  Strings phrases;
  while (!take(closer)) {
    const bool starts_phrase = words.empty() || take(',');
    words.push_back(state_name());
    if (starts_phrase) phrases.emplace_back();
    phrases.back() += (starts_phrase ? "" : " ") + words.back();
  }
  return phrases.size() > 1 || phrases.size() == expected ? phrases : words;
}

bool BifLexer::skip_property(bool among_rows) {
  if (!take_keyword("property")) return false;
  bool in_quotes = false;
  const std::string_view text = rest();
  const auto* end = std::ranges::find_if(text, [&in_quotes](char c) {
    if (c == '"') in_quotes = !in_quotes;
    return c == ';' && !in_quotes;
  });
  if (end == text.end()) refuse("a property has no closing ';'");
  if (among_rows && may_hold_row({text.begin(), end}))
    refuse("a property runs on into what may be a row; end it with ';' on its own line");
  consume(static_cast<std::size_t>(end - text.begin()) + 1);
  return true;
}

}  // namespace banditcheck
