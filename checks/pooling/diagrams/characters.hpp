#pragma once

#include <string>
#include <string_view>

namespace banditcheck {

/// Throws `std::invalid_argument` if the name is not UTF-8.
std::u32string characters_of(std::string_view name);
std::string utf8_of(char32_t character);

/// In any script. Accents and currency signs count too.
bool is_letter_or_digit(char32_t character);

/// A hyphen, a dash, a minus sign or a line that boxes are drawn with.
bool is_dash(char32_t character);

/// The same for names that a reader would take for one. They differ at most in letter case, Unicode
/// form, spacing and punctuation. But `Y*`, `Y'`, `Y+` and `[Y]` are not `Y`, nor is `1.2` `12`.
std::string appearance_of(std::string_view name);

}  // namespace banditcheck
