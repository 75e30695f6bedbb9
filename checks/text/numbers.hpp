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

/// The nearest number with so many significant digits.
Rational with_significant_digits(const Rational& value, long digits);

/// 10 to any whole power.
Rational power_of_ten(long exponent);

/// The power of ten of a number's first digit. The number must not be 0.
long leading_place(const Rational& value);

}  // namespace banditcheck
