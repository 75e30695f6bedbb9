#pragma once

#include <banditcheck/checks/formula/operations.hpp>
#include <banditcheck/reference/rational.hpp>

#include <cstdint>

namespace banditcheck {

/// A fraction modulo a 62-bit prime. It takes a few nanoseconds to tell that two numbers are equal,
/// however long their fractions are. Like a hash, it could take unequal ones for equal only by a
/// chance of about 10⁻¹⁸. The default stands for no number, and equals nothing.
class Residue {
 public:
  __extension__ using Whole = __int128;

  Residue() = default;
  static Residue of_whole(Whole number) {
    if (number >= 0 && number < prime) return {static_cast<std::uint64_t>(number), 1};
    if (number < 0 && -number < prime) return -Residue(static_cast<std::uint64_t>(-number), 1);
    return {static_cast<std::uint64_t>((number % prime + prime) % prime), 1};
  }
  static Residue of(double number) {
    if (!(number >= 0 && number < 0x1p60)) return of_any(number);
    const auto whole = static_cast<std::int64_t>(number);
    return static_cast<double>(whole) == number ? Residue(static_cast<std::uint64_t>(whole), 1)
                                                : of_any(number);
  }
  static Residue of(const Rational& number);
  /// Stands for the result of an operation that is not rational, as a new unknown.
  static Residue of_unknown(Op op, Residue a, Residue b, Residue c);

  [[nodiscard]] bool is_number() const { return below_ != 0; }
  [[nodiscard]] bool is_same(Residue other) const {
    return below_ != 0 && other.below_ != 0 &&
           times(above_, other.below_) == times(other.above_, below_);
  }

  /// The same for numbers that were computed alike. 0 for no number.
  [[nodiscard]] std::uint64_t hash() const {
    return of_unknown(Op::input, *this, *this, *this).above_;
  }

  /// The same for equal numbers, however they were computed. It costs a hundred products.
  [[nodiscard]] std::uint64_t value() const;

  friend Residue operator+(Residue a, Residue b) {
    return {reduced(times(a.above_, b.below_) + times(b.above_, a.below_)),
            times(a.below_, b.below_)};
  }
  friend Residue operator-(Residue a) { return {reduced(prime - a.above_), a.below_}; }
  friend Residue operator-(Residue a, Residue b) { return a + -b; }
  friend Residue operator*(Residue a, Residue b) {
    return {times(a.above_, b.above_), times(a.below_, b.below_)};
  }
  friend Residue operator/(Residue a, Residue b) {
    return b.below_ == 0 ? b : a * Residue(b.below_, b.above_);
  }

 private:
  static constexpr std::uint64_t prime = 3'141'592'653'589'794'659;

  Residue(std::uint64_t above, std::uint64_t below) : above_(above), below_(below) {}

  static Residue of_any(double number);
  static std::uint64_t reduced(std::uint64_t sum) { return sum >= prime ? sum - prime : sum; }

  /// a·b/2⁶⁴, by Montgomery's method. Both parts of a fraction gain that factor, so it cancels.
  static std::uint64_t times(std::uint64_t a, std::uint64_t b) {
    __extension__ using Wide = unsigned __int128;
    constexpr std::uint64_t negated_inverse = 0xbbe3f435434655b5;
    static_assert(prime * negated_inverse + 1 == 0);
    const Wide product = Wide{a} * b;
    const std::uint64_t multiple = static_cast<std::uint64_t>(product) * negated_inverse;
    return reduced(static_cast<std::uint64_t>((product + Wide{multiple} * prime) >> 64));
  }

  std::uint64_t above_ = 0;
  std::uint64_t below_ = 0;
};

}  // namespace banditcheck
