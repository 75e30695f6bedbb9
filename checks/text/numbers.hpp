#pragma once

#include <banditcheck/reference/environment.hpp>

#include <string>
#include <string_view>

namespace banditcheck {

/// Reads "0.1", "1e-3" or "2/3" as the number written. Throws `std::invalid_argument`.
Rational parse_rational(std::string_view text);
/// Reads a whole number from `least` to `most`, typed as "1000000", "1e6" or "1_000_000".
Count parse_count(std::string_view text, Count least, Count most);
/// Reads a number in [0, 1].
Rational parse_probability(std::string_view text);

/// A decimal if the number has one that ends, and otherwise a fraction.
std::string exact_text(const Rational& value);

/// Makes probabilities that sum to within 10⁻⁶ of 1 sum to exactly 1, and says whether that
/// changed them. Throws if they are further off.
bool rescale_to_one(Row& probabilities);

}  // namespace banditcheck
