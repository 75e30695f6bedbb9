#include <utf8proc.h>
#include <array>
#include <banditcheck/checks/names/spelling.hpp>
#include <banditcheck/checks/pooling/diagrams/characters.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <vector>

namespace banditcheck {
namespace {

/// Unicode's general category, such as "Lu" or "Zs".
std::string_view category_of(char32_t character) {
  return utf8proc_category_string(static_cast<utf8proc_int32_t>(character));
}

bool is_prime(char32_t character) {
  return character == '\'' || character == U'’' || character == U'′' || character == U'ʼ';
}

bool is_ascii_digit(char32_t character) { return '0' <= character && character <= '9'; }

bool tells_names_apart(char32_t character) {
  if (is_dash(character) || is_prime(character)) return false;
  const std::string_view category = category_of(character);
  return is_letter_or_digit(character) || category == "Sm" || category == "So" ||
         character == '*' || character == '[';
}

}  // namespace

std::u32string characters_of(std::string_view name) {
  const std::vector<utf8proc_uint8_t> bytes(name.begin(), name.end());
  std::u32string characters;
  for (utf8proc_ssize_t at = 0; at < std::ssize(bytes);) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate(bytes.data() + at, std::ssize(bytes) - at, &code);
    if (size < 0) refuse("the name {} is not UTF-8 text; save the file as UTF-8", quote(name));
    characters += static_cast<char32_t>(code);
    at += size;
  }
  return characters;
}

std::string utf8_of(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t size =
      utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

bool is_letter_or_digit(char32_t character) {
  const std::string_view category = category_of(character);
  return category.find_first_of("LMN") == 0 || category == "Sc";
}

bool is_dash(char32_t character) {
  return category_of(character) == "Pd" || character == U'−' || character == U'─';
}

std::string appearance_of(std::string_view name) {
  characters_of(name);  // Its refusal, unlike that of `folded`, shows the name.
  std::string plain(name);
  for (const char* escape : {"\\n", "\\l", "\\r", "%20", "&amp;", "&nbsp;"})
    boost::replace_all(plain, escape, " ");
  std::string seen;
  std::string gap;
  for (const char32_t character : characters_of(folded(plain))) {
    if (!tells_names_apart(character)) {
      if (category_of(character) != "Cf") gap += is_prime(character) ? '\'' : ' ';
      continue;
    }
    if (!gap.empty() && !seen.empty() && is_ascii_digit(character) &&
        is_ascii_digit(static_cast<unsigned char>(seen.back())))
      seen += ' ';
    seen += utf8_of(character);
    gap.clear();
  }
  std::erase(gap, ' ');
  const bool is_in_quotes = name.starts_with('\'');
  return seen.empty() ? plain : seen + (is_in_quotes ? "" : gap);
}

}  // namespace banditcheck
