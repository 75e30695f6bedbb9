#include <utf8proc.h>
#include <array>
#include <banditcheck/checks/names/spelling.hpp>
#include <banditcheck/checks/pooling/diagrams/characters.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <vector>

namespace banditcheck {
namespace {

/// Unicode's general category, such as "Lu" or "Zs".
std::string_view category_of(char32_t character) {
  return utf8proc_category_string(static_cast<utf8proc_int32_t>(character));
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

std::string appearance_of(std::string_view name) {
  std::string seen;
  for (const char32_t character : characters_of(name)) {
    const std::string_view category = category_of(character);
    if (category.starts_with('Z') || category == "Cc" || character == '.') {
      if (!seen.ends_with(' ')) seen += ' ';
    } else if (category != "Cf") {
      seen += utf8_of(character);
    }
  }
  return folded(join(split(trim(seen), ' '), "_"));
}

}  // namespace banditcheck
