#pragma once

#include <banditcheck/checks/formula/operations.hpp>
#include <banditcheck/checks/simulation/lanes/four.hpp>

namespace banditcheck {
namespace {

/// A `Block`, in registers.
struct Ranges {
  Four down;
  Four up;
};

[[gnu::always_inline]] inline Ranges points(Four value) { return {-value, value}; }
[[gnu::always_inline]] inline Ranges negation(Ranges a) { return {a.up, a.down}; }
[[gnu::always_inline]] inline Ranges select(Mask mask, Ranges a, Ranges b) {
  return {select(mask, a.down, b.down), select(mask, a.up, b.up)};
}
[[gnu::always_inline]] inline Ranges unknown_where(Mask mask, Ranges a) {
  return {a.down, nan_where(mask, a.up)};
}

[[gnu::always_inline]] inline Mask is_unknown(Ranges a) { return unordered(a.down, a.up); }
[[gnu::always_inline]] inline Mask is_positive(Ranges a) { return (a.down < 0) & (a.up > 0); }
[[gnu::always_inline]] inline Mask is_zero(Ranges a) { return (a.down == 0) & (a.up == 0); }
[[gnu::always_inline]] inline Mask is_nonzero(Ranges a) {
  return ((a.down < 0) | (a.up < 0)) & ~is_unknown(a);
}
[[gnu::always_inline]] inline Four width(Ranges a) { return a.down + a.up; }
[[gnu::always_inline]] inline Four middle(Ranges a) { return 0.5 * a.up - 0.5 * a.down; }

[[gnu::always_inline]] inline Ranges sum(Ranges a, Ranges b) {
  return {a.down + b.down, a.up + b.up};
}

[[gnu::always_inline]] inline Ranges product_of_nonnegatives(Ranges a, Ranges b) {
  return {a.down * -b.down, a.up * b.up};
}

[[gnu::always_inline]] inline Ranges product(Ranges a, Ranges b) {
  if (lanes_of(larger(a.down, b.down) <= 0) == every_lane) [[likely]]
    return product_of_nonnegatives(a, b);
  const auto [lows_negated, highs] = product_of_nonnegatives(a, b);
  const Four lows = a.down * b.down;
  const Four one_way = -a.down * b.up;
  const Four other_way = a.up * -b.down;
  const Four down =
      larger(larger(a.down * b.up, a.up * b.down), larger(-a.up * b.up, lows_negated));
  const Four up = larger(larger(highs, lows), larger(one_way, other_way));
  // This also catches an infinity times what may be 0.
  return unknown_where(
      unordered(highs + one_way, lows + other_way) | unordered(highs + other_way, lows + one_way),
      {down, up});
}

[[gnu::always_inline]] inline Ranges quotient(Ranges a, Ranges b) {
  const auto by_positive = [](Ranges x, Ranges y) __attribute__((always_inline)) {
    const Four low = -y.down;
    return Ranges{x.down / select(Mask(x.down < 0), y.up, low),
                  x.up / select(Mask(x.up < 0), y.up, low)};
  };
  if (lanes_of(is_positive(b)) == every_lane) [[likely]]
    return by_positive(a, b);
  const Mask flips = b.up < 0;
  return unknown_where(~is_nonzero(b),
                       by_positive(select(flips, negation(a), a), select(flips, negation(b), b)));
}

[[gnu::always_inline]] inline Ranges maximum(Ranges a, Ranges b) {
  // A NaN in `b` comes through by itself.
  return unknown_where(is_unknown(a), {smaller(a.down, b.down), larger(a.up, b.up)});
}

[[gnu::always_inline]] inline Ranges minimum(Ranges a, Ranges b) {
  return negation(maximum(negation(a), negation(b)));
}

[[gnu::always_inline]] inline Ranges absolute(Ranges a) {
  return unknown_where(is_unknown(a),
                       {smaller(smaller(a.down, a.up), zeros), larger(a.down, a.up)});
}

/// One root serves both ends, since √high − √low ≤ (high − low)/√high. Unknown if it may be
/// negative. Below the plain range of doubles, the low end is 0.
template <bool never_negative = false>
[[gnu::always_inline]] inline Ranges square_root(Ranges a) {
  // Halving the exponent of a double, and negating it, gives from 1 to 1.09 times 1/√x.
  constexpr std::uint64_t three_halves_of_bias = 0x5FE8'0000'0000'0000;
  const Four above_inverse = Four(three_halves_of_bias - (FourWords(a.up) >> 1));
  const Four high = root(a.up);
  // None of this waits for the root.
  Four spread = larger(zero_unless(a.up < 1e-300, ones), width(a) * above_inverse);
  if constexpr (!never_negative) spread = nan_where(~(a.down <= 0), spread);
  return {smaller(zeros, (spread - high) + zero_unless(high * high > a.up, high * 0x1p-52)), high};
}

[[gnu::always_inline]] inline Ranges floors(Ranges a) {
  return {-rounded_down(-a.down), rounded_down(a.up)};
}

/// 1 where it surely holds, 0 where it surely does not, and otherwise from 0 to 1.
template <Op op>
[[gnu::always_inline]] inline Ranges comparison(Ranges a, Ranges b) {
  const Four a_low = -a.down;
  const Four b_low = -b.down;
  Mask must = a.up <= b_low;
  Mask may = a_low <= b.up;
  if constexpr (op == Op::less) {
    must = a.up < b_low;
    may = a_low < b.up;
  } else if constexpr (op == Op::equal) {
    must &= b.up <= a_low;
    may &= b_low <= a.up;
  }
  return unknown_where(is_unknown(a) | is_unknown(b),
                       {zero_unless(must, -ones), zero_unless(may, ones)});
}

/// Unknown where the condition is open.
[[gnu::always_inline]] inline Ranges choice(Ranges condition, Ranges a, Ranges b) {
  const Mask fails = is_zero(condition);
  return unknown_where(~(fails | is_nonzero(condition)), select(fails, b, a));
}

}  // namespace
}  // namespace banditcheck
