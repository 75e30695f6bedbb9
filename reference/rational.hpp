#pragma once

#include <gmpxx.h>

#include <compare>
#include <concepts>
#include <cstdint>
#include <string>

namespace banditcheck {

using Integer = mpz_class;
/// A number of rounds or pulls.
using Count = std::int64_t;

/// A fraction in lowest terms. Unlike `mpq_class` it never converts from a double unasked, and
/// division by zero throws `std::domain_error`.
class Rational {
 public:
  Rational() = default;
  template <std::integral Whole>
  Rational(Whole whole) : value_(whole) {}
  Rational(const Integer& whole) : value_(whole) {}
  Rational(const Integer& numerator, const Integer& denominator);
  template <std::floating_point Inexact>
  Rational(Inexact) = delete;

  /// The very number that a finite double holds.
  static Rational from_double(double value);
  /// The nearest double.
  [[nodiscard]] double to_double() const;
  /// As "66/125", or "3" when whole.
  [[nodiscard]] std::string to_string() const { return value_.get_str(); }

  [[nodiscard]] const Integer& numerator() const { return value_.get_num(); }
  [[nodiscard]] const Integer& denominator() const { return value_.get_den(); }
  [[nodiscard]] const mpq_class& gmp() const { return value_; }
  [[nodiscard]] int sign() const { return sgn(value_); }
  [[nodiscard]] Integer floor() const;

  Rational& operator+=(const Rational& other);
  Rational& operator-=(const Rational& other);
  Rational& operator*=(const Rational& other);
  Rational& operator/=(const Rational& other);

  friend Rational operator+(Rational a, const Rational& b) { return std::move(a += b); }
  friend Rational operator-(Rational a, const Rational& b) { return std::move(a -= b); }
  friend Rational operator*(Rational a, const Rational& b) { return std::move(a *= b); }
  friend Rational operator/(Rational a, const Rational& b) { return std::move(a /= b); }
  friend Rational operator-(const Rational& a) { return Rational() - a; }
  friend Rational abs(const Rational& a) { return a.sign() < 0 ? -a : a; }
  friend bool operator==(const Rational& a, const Rational& b) { return a.value_ == b.value_; }
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    return cmp(a.value_, b.value_) <=> 0;
  }

 private:
  mpq_class value_;
};

/// `base` to the power `exponent`.
Integer power(const Integer& base, unsigned long exponent);

}  // namespace banditcheck
