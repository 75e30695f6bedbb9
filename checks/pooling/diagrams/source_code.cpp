#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/diagram_lexer.hpp>
#include <banditcheck/checks/pooling/diagrams/source_code.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <cctype>
#include <map>

namespace banditcheck {
namespace {

bool is_in_identifier(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::string without_escapes(std::string_view text) {
  static const std::map<char, char> plain{{'n', '\n'}, {'r', '\r'}, {'t', '\t'},  {'\n', ' '},
                                          {'\r', ' '}, {'"', '"'},  {'\'', '\''}, {'\\', '\\'}};
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_escape = text[i] == '\\' && i + 1 < text.size() && plain.contains(text[i + 1]);
    result += is_escape ? plain.at(text[i + 1]) : text[i];
    if (is_escape) ++i;
  }
  return result;
}

/// The string whose opening quote is at `at`. An apostrophe in prose opens none.
std::optional<StringLiteral> literal_at(std::string_view code, std::size_t at) {
  const std::string prefix = lower_case(last_identifier(code.substr(0, at)));
  if (!prefix.empty() && prefix != "r" && prefix != "f") return {};
  const bool is_raw = prefix == "r";
  const std::string triple(3, code[at]);
  std::string closer = code.substr(at).starts_with(triple) ? triple : triple.substr(2);
  if (is_raw && closer.size() == 1 && code.substr(at + 1, 1) == "(") closer = ')' + closer;
  const std::size_t start = at + closer.size();
  std::size_t end = start;
  while (end < code.size() && !code.substr(end).starts_with(closer))
    end += code[end] == '\\' && !is_raw ? 2 : 1;
  const std::string_view inside = code.substr(start, end - start);
  // The f of a template is left outside, where it shows that the string is not the final text.
  return StringLiteral{is_raw ? at - 1 : at, std::min(end + closer.size(), code.size()),
                       is_raw ? std::string(inside) : without_escapes(inside)};
}

}  // namespace

std::string_view last_identifier(std::string_view code) {
  return {std::find_if_not(code.rbegin(), code.rend(), is_in_identifier).base(), code.end()};
}

void SourceCode::blank_until(std::size_t end) {
  for (; place_ < std::min(end, code_.size()); ++place_) {
    if (code_[place_] != '\n' && code_[place_] != '\r') code_[place_] = ' ';
  }
}

std::optional<StringLiteral> SourceCode::next_string(std::size_t limit) {
  while (place_ < std::min(limit, code_.size())) {
    const std::string_view rest = bare().substr(place_);
    // DOT's comments count too, since the text may turn out to be a diagram and no code.
    if (rest.starts_with('#') || rest.starts_with("//")) {
      blank_until(code_.find_first_of("\r\n", place_));
    } else if (rest.starts_with("/*")) {
      blank_until(code_.find("*/", place_));
    } else if (rest.starts_with(R"(.replace("\n", " "))") ||
               rest.starts_with(R"(.replace('\n', ' '))")) {
      blank_until(code_.find(')', place_) + 1);  // DoWhy's users put their graphs on one line so.
    } else {
      const bool is_quote = rest.front() == '"' || rest.front() == '\'';
      auto literal = is_quote ? literal_at(code_, place_) : std::nullopt;
      ++place_;
      if (!literal) continue;
      blank_until(literal->end);
      return literal;
    }
  }
  return {};
}

Count SourceCode::line_at(std::size_t place) const {
  DiagramLexer lexer(code_);
  lexer.consume(place - std::min(place, code_.size() - lexer.rest().size()));
  return lexer.line();
}

std::vector<std::size_t> SourceCode::places_of(std::string_view name) const {
  std::vector<std::size_t> places;
  for (auto at = code_.find(name); at != std::string::npos; at = code_.find(name, at + 1)) {
    if ((at == 0 || !is_in_identifier(code_[at - 1])) && !is_in_identifier(code_[at + name.size()]))
      places.push_back(at);
  }
  return places;
}

}  // namespace banditcheck
