#include <banditcheck/checks/formula/special_functions.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <limits>
#include <numbers>

namespace banditcheck {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

bool is_chance(double p) { return p >= 0 && p <= 1; }

/// from·ln(from/to), where `step` = to − from is known more exactly than either.
double kl_term(double from, double to, double step) {
  if (from == 0) return 0;
  if (std::abs(step) < from / 2) return -from * std::log1p(step / from);
  const double ratio = from / to;
  return from * (std::isnormal(ratio) ? std::log(ratio) : std::log(from) - std::log(to));
}

namespace math = boost::math;
using InDoubles =
    math::policies::policy<math::policies::promote_double<false>,
                           math::policies::evaluation_error<math::policies::ignore_error>,
                           math::policies::overflow_error<math::policies::ignore_error>>;

/// Boost's time grows with √(a + b). Cornish and Fisher's expansion errs by about (a + b)⁻².
double beta_quantile_by_expansion(double a, double b, double z) {
  const double n = a + b;
  const double deviation = std::sqrt(a * b / (n + 1)) / n;
  const double skew = 2 * (b - a) * std::sqrt((n + 1) / (a * b)) / (n + 2);
  const double kurtosis =
      6 * ((a - b) * (a - b) * (n + 1) - a * b * (n + 2)) / (a * b * (n + 2) * (n + 3));
  return a / n + deviation * (z + skew * (z * z - 1) / 6 + kurtosis * z * (z * z - 3) / 24 -
                              skew * skew * z * (2 * z * z - 5) / 36);
}

}  // namespace

Interval kl_enclosure(double p, double q) {
  if (!is_chance(p) || !is_chance(q)) return {no_value, no_value};
  if (p == q) return {0, 0};
  const double first = kl_term(p, q, q - p);
  const double second = kl_term(1 - p, 1 - q, p - q);
  const double sum = first + second;
  if (std::isinf(sum)) return {sum, sum};
  const double error = 16 * unit_roundoff * (std::abs(first) + std::abs(second)) +
                       std::numeric_limits<double>::min();
  return {std::max(0.0, sum - error), sum + error};
}

double kl(double p, double q) {
  if (!is_chance(p) || !is_chance(q)) return no_value;
  return p == q ? 0 : std::max(0.0, kl_term(p, q, q - p) + kl_term(1 - p, 1 - q, p - q));
}

double kl_upper(double p, double level) {
  if (!is_chance(p) || !(level >= 0)) return no_value;
  if (level == 0 || p == 1) return p;
  // Both starts are at or above the root, from where Newton's method falls to it without fail.
  double q = p + std::sqrt(2 * level * (p >= 0.5 ? p * (1 - p) : 0.25));
  if (q > 0.9 || p == 0)
    q = std::min(q, 1 - (1 - p) * std::exp(((p == 0 ? 0 : p * std::log(p)) - level) / (1 - p)));
  for (int iteration = 0; iteration < 100 && q < 1 && q > p; ++iteration) {
    const double step = (kl(p, q) - level) * q * (1 - q) / (q - p);
    if (!(step > 0)) break;
    q -= step;
    if (step < 1e-9 * std::min(q - p, 1 - q) || step < unit_roundoff * q) break;
  }
  return std::clamp(q, p, 1.0);
}

double beta_quantile(double a, double b, double tail, bool is_upper) {
  if (!(a > 0 && b > 0 && a + b < 1e100) || !is_chance(tail)) return no_value;
  if (tail == 0 || tail == 1) return (tail == 0) == is_upper ? 1 : 0;
  if (std::min(a, b) > 1e7) {
    const double z = std::numbers::sqrt2 * math::erfc_inv(2 * tail, InDoubles());
    return beta_quantile_by_expansion(a, b, is_upper ? z : -z);
  }
  try {
    return is_upper ? math::ibetac_inv(a, b, tail, InDoubles())
                    : math::ibeta_inv(a, b, tail, InDoubles());
  } catch (const std::exception&) {
    return no_value;
  }
}

}  // namespace banditcheck
