#include <algorithm>
#include <banditcheck/checks/formula/special_functions.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <limits>
#include <numbers>

// Boost's own inverse aborts in far tails, and errs where the shapes are far apart. So only its
// distribution function is used, and inverted here.

namespace banditcheck {
namespace {

namespace math = boost::math;
using Quietly =
    math::policies::policy<math::policies::promote_double<false>,
                           math::policies::evaluation_error<math::policies::ignore_error>,
                           math::policies::overflow_error<math::policies::ignore_error>>;

/// Cornish and Fisher's correction of the normal quantile `z`.
double corrected_quantile(double z, double skew, double kurtosis) {
  return z + skew * (z * z - 1) / 6 + kurtosis * z * (z * z - 3) / 24 -
         skew * skew * z * (2 * z * z - 5) / 36;
}

/// Its error is of the order of (z²/min(a, b))².
double beta_quantile_by_expansion(double a, double b, double z) {
  const double n = a + b;
  const double p = a / n;
  const double q = b / n;
  const double deviation = std::sqrt(p * q / (n + 1));
  const double skew = 2 * (q - p) * std::sqrt(n + 1) / (n + 2) / std::sqrt(p * q);
  const double kurtosis = 6 * ((p - q) * (p - q) * ((n + 1) / (n + 2)) - p * q) / (p * q * (n + 3));
  return p + deviation * corrected_quantile(z, skew, kurtosis);
}

/// From the first terms of the cumulants of ln(x/(1 − x)). It may be far off, or not even finite.
double rough_log_odds(double a, double b, double z) {
  const double s = 1 / a;
  const double t = 1 / b;
  const double variance = s + t + (s * s + t * t) / 2;
  const double deviation = std::sqrt(variance);
  return std::log(a / b) + (t - s) / 2 +
         deviation * corrected_quantile(z, (t * t - s * s) / variance / deviation,
                                        2 * (s * s * s + t * t * t) / variance / variance);
}

/// The law of u = ln(x/(1 − x)), for x from a beta law. Its distribution function F is log-concave
/// whatever the shapes, which suits Newton's method on ln F.
template <class Real>
struct LogOddsLaw {
  Real a;
  Real b;

  struct Step {
    bool is_below;
    /// To subtract from u. It is not finite where F underflows.
    Real size;
  };

  /// Halley's step towards F(u) = `tail`, or Newton's while that is far.
  [[nodiscard]] Step step_from(Real u, Real tail) const {
    // Of x and 1 − x, only the smaller has all of its digits.
    const Real small = 1 / (1 + std::exp(std::abs(u)));
    const auto [near, far] = u < 0 ? std::pair(a, b) : std::pair(b, a);
    const Real mass =
        u < 0 ? math::ibeta(a, b, small, Quietly()) : math::ibetac(b, a, small, Quietly());
    const Real slope =
        math::ibeta_derivative(near, far, small, Quietly()) * small * (1 - small) / mass;
    const Real newton = std::log(mass / tail) / slope;
    const Real bend = newton * ((u < 0 ? 1 : -1) * (near * (1 - small) - far * small) - slope);
    return {mass < tail, std::abs(bend) < 1 ? newton / (1 - bend / 2) : newton};
  }

  /// `z` is the normal quantile of `tail`. The answer lies within ±`reach`.
  [[nodiscard]] Real quantile(Real tail, double z, Real reach) const {
    const Real deviation = std::sqrt(1 / a + 1 / b);
    // A step this small leaves an error of about its cube.
    const Real small_step = std::min<Real>(1, deviation) / 100'000;
    Real low = -reach;
    Real high = reach;
    Real u = rough_log_odds(static_cast<double>(a), static_cast<double>(b), z);
    for (int iteration = 0; iteration < 200; ++iteration) {
      if (!(low < u && u < high)) u = (low + high) / 2;
      const auto [is_below, size] = step_from(u, tail);
      if (std::abs(size) < small_step) return u - size;
      (is_below ? low : high) = u;
      if (high - low < std::numeric_limits<double>::epsilon()) return u;
      // If the steps have not settled by now, halving ends it.
      u = iteration < 100 ? u - size : low;
    }
    return (low + high) / 2;
  }
};

long double log_odds_quantile(double a, double b, double tail, double z) {
  if (std::min(a, b) >= 1 && a + b <= 1e6 && tail >= 1e-30)
    return LogOddsLaw<double>{a, b}.quantile(tail, z, 100);
  // The odds are a ratio of two gamma variables. One of so large a shape is as good as its mean.
  constexpr long double largest_shape = 1e14;
  const LogOddsLaw<long double> law{std::min<long double>(a, largest_shape),
                                    std::min<long double>(b, largest_shape)};
  return law.quantile(tail, z, 1500) + std::log(a / law.a) - std::log(b / law.b);
}

}  // namespace

double beta_quantile(double a, double b, double tail, bool is_upper) {
  if (!(a > 0 && b > 0 && std::isfinite(std::max(a, b)) && tail >= 0 && tail <= 1))
    return std::numeric_limits<double>::quiet_NaN();
  if (tail > 0.5) return beta_quantile(a, b, 1 - tail, !is_upper);
  if (tail == 0) return is_upper ? 1 : 0;
  if (std::isinf(a + b)) return 1 / (1 + b / a);  // The law is far narrower than a last place.
  const double z = -std::numbers::sqrt2 * math::erfc_inv(2 * tail, Quietly());
  // Boost's time grows with the root of the smaller shape.
  if (std::min(a, b) > std::max(1e7, 5e5 * z * z))
    return beta_quantile_by_expansion(a, b, is_upper ? -z : z);
  const long double log_odds =
      is_upper ? -log_odds_quantile(b, a, tail, z) : log_odds_quantile(a, b, tail, z);
  return static_cast<double>(1 / (1 + std::exp(-log_odds)));
}

}  // namespace banditcheck
