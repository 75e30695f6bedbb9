#pragma once

#include <array>

namespace banditcheck {

// The cores of log and exp, for one double or for several at once. They only add, multiply and
// divide, so every processor gives the same bits. Terms are paired up to shorten the longest chain.

/// ln 2 in two parts. The first has 32 bits, so its multiples are exact.
inline constexpr double ln2_head = 0x1.62e42feep-1;
inline constexpr double ln2_tail = 1.9082149292705877e-10;

// These are named since code that heeds the rounding mode would otherwise divide at each call.
/// 2/(2k + 1), from k = 0.
inline constexpr std::array log_coefficients{2.0,      2.0 / 3,  2.0 / 5,  2.0 / 7,
                                             2.0 / 9,  2.0 / 11, 2.0 / 13, 2.0 / 15,
                                             2.0 / 17, 2.0 / 19, 2.0 / 21};
/// 1/k!, from k = 0.
inline constexpr std::array exp_coefficients = [] {
  std::array<double, 14> inverses{};
  double factorial = 1;
  for (unsigned k = 0; k < inverses.size(); factorial *= ++k) inverses[k] = 1 / factorial;
  return inverses;
}();

/// ln(2^twos·(1 + f)), for 1 + f between √½ and √2. With s = f/(2 + f), ln(1 + f) is
/// 2s + 2s³/3 + 2s⁵/5 + …, and 2s is f − s·f.
template <class Real>
[[gnu::always_inline]] inline Real log_by_series(Real f, Real twos) {
  const auto& c = log_coefficients;
  const Real s = f / (2.0 + f);
  const Real z = s * s;
  const Real z2 = z * z;
  const Real z4 = z2 * z2;
  const Real rest =
      z * (((c[1] + z * c[2]) + z2 * (c[3] + z * c[4])) +
           z4 * (((c[5] + z * c[6]) + z2 * (c[7] + z * c[8])) + z4 * (c[9] + z * c[10])));
  return twos * ln2_head + (f - (s * (f - rest) - twos * ln2_tail));
}

/// exp(x − twos·ln 2) − 1, where `twos` is the whole number nearest to x/ln 2.
template <class Real>
[[gnu::always_inline]] inline Real expm1_by_series(Real x, Real twos) {
  const auto& c = exp_coefficients;
  const Real r = (x - twos * ln2_head) - twos * ln2_tail;
  const Real r2 = r * r;
  const Real r4 = r2 * r2;
  const Real early = (c[2] + r * c[3]) + r2 * (c[4] + r * c[5]);
  const Real middle = (c[6] + r * c[7]) + r2 * (c[8] + r * c[9]);
  const Real late = (c[10] + r * c[11]) + r2 * (c[12] + r * c[13]);
  return r + (r2 * early + (r2 * r4) * (middle + r4 * late));
}

}  // namespace banditcheck
