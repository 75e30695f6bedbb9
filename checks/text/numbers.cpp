#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace banditcheck {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Consumes a number's text from the left.
class DecimalReader {
 public:
  explicit DecimalReader(std::string_view text) : whole_text_(text), rest_(trim(text)) {}

  Rational number() {
    Rational value = decimal();
    rest_ = trim(rest_);
    if (take('/')) {
      rest_ = trim(rest_);
      const Rational divisor = decimal();
      if (divisor == 0) refuse("{} divides by zero", quote(whole_text_));
      value /= divisor;
    }
    if (!rest_.empty()) fail();
    return value;
  }

 private:
  [[noreturn]] void fail() const { refuse("{} is not a number", quote(whole_text_)); }

  bool take(char c) {
    const bool found = rest_.starts_with(c);
    if (found) rest_.remove_prefix(1);
    return found;
  }
  bool take_minus() { return !take('+') && take('-'); }

  std::string_view take_digits() {
    const auto digits = rest_.substr(
        0, static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_digit) - rest_.begin()));
    rest_.remove_prefix(digits.size());
    return digits;
  }

  long exponent() {
    if (!take('e') && !take('E')) return 0;
    const bool negative = take_minus();
    const std::string_view digits = take_digits();
    if (digits.empty()) fail();
    long size = 0;
    const auto result = std::from_chars(digits.begin(), digits.end(), size);
    if (result.ec != std::errc() || size > limits::exponent) {
      refuse("{} is past the limit of ±{} on exponents", quote(whole_text_), limits::exponent);
    }
    return negative ? -size : size;
  }

  Rational decimal() {
    const bool negative = take_minus();
    std::string digits(take_digits());
    const std::string_view fraction = take('.') ? take_digits() : "";
    digits += fraction;
    if (digits.empty()) fail();
    if (digits.size() > limits::digits) refuse("a number is past the limit of 10,000 digits");
    const long shift = exponent() - static_cast<long>(fraction.size());
    Integer mantissa(digits, 10);
    if (negative) mantissa = -mantissa;
    if (shift == 0) return mantissa;
    const Integer scale = power(10, static_cast<unsigned long>(std::labs(shift)));
    return shift > 0 ? Rational(Integer(mantissa * scale)) : Rational(mantissa, scale);
  }

  std::string_view whole_text_;
  std::string_view rest_;
};

}  // namespace

Rational parse_rational(std::string_view text) { return DecimalReader(text).number(); }

Count parse_count(std::string_view text, Count least, Count most) {
  std::string plain(text);
  std::erase(plain, '_');
  const Rational value = parse_rational(plain);
  if (value.denominator() != 1) refuse("{} is not a whole number", quote(text));
  if (value < least) refuse("{} is too small; the least is {}", quote(text), least);
  if (value > most) refuse("{} is past the limit of {}", quote(text), with_commas(most));
  return value.numerator().get_si();
}

Rational parse_probability(std::string_view text) {
  Rational value = parse_rational(text);
  if (value.sign() < 0 || value.numerator() > value.denominator()) {
    refuse("{} is not between 0 and 1", quote(text));
  }
  return value;
}

std::string exact_text(const Rational& value) {
  Integer rest = value.denominator();
  const auto remove = [&rest](const Integer& prime) {
    return mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), prime.get_mpz_t());
  };
  const std::size_t decimals = std::max(remove(2), remove(5));
  if (rest != 1 || decimals == 0 || decimals > 100) return value.to_string();
  std::string digits =
      fmt::format("{:0>{}}", (abs(value) * power(10, decimals)).to_string(), decimals + 1);
  digits.insert(digits.size() - decimals, ".");
  return value < 0 ? "-" + digits : digits;
}

Rational power_of_ten(long exponent) {
  const Rational size = power(10, static_cast<unsigned long>(std::labs(exponent)));
  return exponent < 0 ? 1 / size : size;
}

long leading_place(const Rational& value) {
  const auto digits = [](const Integer& whole) {
    return static_cast<long>(mpz_sizeinbase(whole.get_mpz_t(), 10));
  };
  long place = digits(value.numerator()) - digits(value.denominator()) + 1;
  while (power_of_ten(place) > abs(value)) --place;
  return place;
}

Rational with_significant_digits(const Rational& value, long digits) {
  if (value == 0) return value;
  const Rational unit = power_of_ten(leading_place(value) - digits + 1);
  return (value / unit + Rational(1, 2)).floor() * unit;
}

}  // namespace banditcheck
