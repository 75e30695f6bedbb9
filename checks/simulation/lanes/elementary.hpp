#pragma once

#include <banditcheck/checks/numeric/series.hpp>
#include <banditcheck/checks/simulation/lanes/arithmetic.hpp>

#include <numbers>

namespace banditcheck {
namespace {

// Each gives NaN outside the plain range of doubles, and leaves those lanes to `LaneHelp`.

/// Over twice what the series and its roundings can err by, as a share of the result.
constexpr double series_error = 0x1p-49;
constexpr double largest_exponent = 700;

/// Adding this puts a small whole number in the low bits of a double.
constexpr double two_to_52 = 0x1p52;

[[gnu::always_inline]] inline Four log_of(Four x) {
  const auto bits = FourWords(x);
  const auto offset = FourWords(ones) - FourWords(four_of(std::numbers::sqrt2 / 2));
  const FourWords biased_twos = (bits + offset) >> 52;
  const Four twos = Four(biased_twos | FourWords(four_of(two_to_52))) - (two_to_52 + 1023);
  return log_by_series(Four(bits + FourWords(ones) - (biased_twos << 52)) - 1.0, twos);
}

[[gnu::always_inline]] inline Four exp_of(Four x) {
  const Four twos = nearest_whole(x * std::numbers::log2e);
  return (1.0 + expm1_by_series(x, twos)) * Four(FourWords(twos + (two_to_52 + 1023)) << 52);
}

/// The logarithm is concave, so its tangent at the low end bounds it above.
[[gnu::always_inline]] inline Ranges logarithm(Ranges a) {
  const Four low = -a.down;
  const Four at_low = log_of(low);
  const Four error = magnitude(at_low) * series_error;
  return unknown_where(~((low >= 1e-300) & (a.up <= 1e300)),
                       {error - at_low, at_low + (error + width(a) / low)});
}

/// exp(w) ≤ 1 + 2w for w from 0 to 1.
[[gnu::always_inline]] inline Ranges exponential(Ranges a) {
  const Four at_low = exp_of(-a.down);
  const Four error = zero_unless(a.down != 0, at_low * series_error);
  const Four high = at_low + error;
  return unknown_where(~((magnitude(a.down) <= largest_exponent) & (width(a) <= 1)),
                       {error - at_low, high + high * (2.0 * width(a))});
}

/// p·ln(p/q) + (1 − p)·ln((1 − p)/(1 − q)). Near the diagonal those terms cancel, and
/// (p − q)²/(q·(1 − q)) is the better bound.
inline Ranges divergence(Ranges p, Ranges q) {
  const auto term = [](Ranges from, Ranges to) {
    return select(is_zero(from), points(zeros), product(from, logarithm(quotient(from, to))));
  };
  const Ranges not_p = sum(points(ones), negation(p));
  const Ranges not_q = sum(points(ones), negation(q));
  const Ranges terms = sum(term(p, q), term(not_p, not_q));
  const Ranges distance = absolute(sum(p, negation(q)));
  const Ranges bound = quotient(product(distance, distance), product(q, not_q));
  return unknown_where(is_unknown(terms) | ~(is_positive(q) & is_positive(not_q)),
                       {smaller(terms.down, zeros), smaller(bound.up, terms.up)});
}

/// By squaring, which keeps such numbers as 2^k exact.
inline Ranges whole_power(Ranges base, Four exponent) {
  Ranges result = unknown_where(is_unknown(base), points(ones));
  for (Four left = magnitude(exponent); true; base = product(absolute(base), absolute(base))) {
    const Four half = rounded_down(0.5 * left);
    result = select(left != 2.0 * half, product(result, base), result);
    left = half;
    if (lanes_of(left > 0) == 0) break;
  }
  const Mask inverts = exponent < 0;
  return lanes_of(inverts) == 0 ? result : select(inverts, quotient(points(ones), result), result);
}

[[gnu::always_inline]] inline Ranges exponentiation(Ranges base, Ranges exponent) {
  const Mask is_whole = (width(exponent) == 0) & (rounded_down(exponent.up) == exponent.up) &
                        (magnitude(exponent.up) <= 1024);
  if (lanes_of(is_whole) == every_lane) return whole_power(base, exponent.up);
  return exponential(product(exponent, logarithm(base)));
}

}  // namespace
}  // namespace banditcheck
