#include "support/generated/special_functions.hpp"

#include <cmath>
#include <numbers>

namespace banditcheck::generated {
namespace {

bool in_unit_interval(double x) { return x >= 0 && x <= 1; }

/// Stirling's series. `std::lgamma` writes to a global, which threads would race for.
double log_gamma(double x) {
  double product = 1;
  while (x < 20) product *= x++;
  const double s = 1 / (x * x);
  const double series = (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s / 1680))) / x;
  return (x - 0.5) * std::log(x) - x + series + std::log(std::sqrt(2 * std::numbers::pi) / product);
}

/// The continued fraction of the incomplete beta function, which is quick below the mean.
double beta_fraction(double a, double b, double x) {
  double c = 1;
  double d = 1 / (1 - (a + b) * x / (a + 1));
  double fraction = d;
  const auto extend = [&](double term) {
    d = 1 / (1 + term * d);
    c = 1 + term / c;
    fraction *= c * d;
  };
  for (int step = 1; step < 5000; ++step) {
    const double m = step;
    extend(m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)));
    extend(-(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)));
    if (!(std::abs(c * d - 1) > 1e-14)) break;
  }
  return fraction;
}

}  // namespace

double bernoulli_kl(double p, double q) {
  if (!in_unit_interval(p) || !in_unit_interval(q)) return std::nan("");
  const auto term = [](double x, double y) { return x == 0 ? 0 : x * std::log(x / y); };
  return std::fmax(0, term(p, q) + term(1 - p, 1 - q));
}

double kl_upper_bound(double p, double level) {
  if (!in_unit_interval(p) || !(level >= 0)) return std::nan("");
  if (level == 0) return p;
  double low = p;
  double high = std::fmin(1, p + std::sqrt(level / 2));
  while (high - low > 1e-14) {
    const double middle = (low + high) / 2;
    (bernoulli_kl(p, middle) <= level ? low : high) = middle;
  }
  return high;
}

/// Newton's method on the logarithm of the upper tail, which bisects if it leaves the bracket.
double quantile_of_beta(double a, double b, double p) {
  if (!(a > 0 && b > 0 && std::isfinite(a + b)) || !in_unit_interval(p)) return std::nan("");
  if (p == 0 || p == 1) return p;
  const double log_beta = log_gamma(a) + log_gamma(b) - log_gamma(a + b);
  double low = 0;
  double high = 1;
  const double mean = a / (a + b);
  double x = std::fmin(mean + std::sqrt(mean * (1 - mean) / (a + b + 1)), (1 + mean) / 2);
  while (high - low > 1e-14) {
    const double front = std::exp(a * std::log(x) + b * std::log1p(-x) - log_beta);
    const double tail = x < (a + 1) / (a + b + 2) ? 1 - front * beta_fraction(a, b, x) / a
                                                  : front * beta_fraction(b, a, 1 - x) / b;
    (tail > 1 - p ? low : high) = x;
    const double next = x + std::log(tail / (1 - p)) * tail * x * (1 - x) / front;
    if (std::abs(next - x) < 1e-12 * (1 - x)) return next;
    x = low < next && next < high ? next : (low + high) / 2;
  }
  return x;
}

}  // namespace banditcheck::generated
