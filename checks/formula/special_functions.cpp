#include <algorithm>
#include <banditcheck/checks/formula/special_functions.hpp>
#include <cmath>
#include <limits>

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
  if (p == 0) return -std::expm1(-level);
  // All starts are at or above the root, from where Newton's method falls to it without fail.
  double q = p + std::sqrt(2 * level * (p >= 0.5 ? p * (1 - p) : 0.25));
  if (q > 0.9) q = std::min(q, 1 - (1 - p) * std::exp((p * std::log(p) - level) / (1 - p)));
  // A step from far above a tiny root would lose its digits. Here kl ≥ (q − p)²/2q is of use.
  if (p + level < 1e-6) q = p + level + std::sqrt(level) * std::sqrt(level + 2 * p);
  for (int iteration = 0; iteration < 100 && q < 1 && q > p; ++iteration) {
    const double step = (kl(p, q) - level) * (q * (1 - q) / (q - p));
    if (!(step > 0)) break;
    q -= step;
    if (step < 1e-9 * std::min(q - p, 1 - q) || step < unit_roundoff * q) break;
  }
  return std::clamp(q, p, 1.0);
}

}  // namespace banditcheck
