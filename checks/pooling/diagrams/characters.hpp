#pragma once

#include <string>
#include <string_view>

namespace banditcheck {

/// Throws `std::invalid_argument` if the name is not UTF-8.
std::u32string characters_of(std::string_view name);
std::string utf8_of(char32_t character);

/// In any script. Accents and currency signs count too.
bool is_letter_or_digit(char32_t character);

/// The same for names that a reader would take for one. They differ at most in letter case, Unicode
/// form, invisible characters, and the spaces, dots or underscores between words.
std::string appearance_of(std::string_view name);

}  // namespace banditcheck
