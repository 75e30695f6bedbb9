#include <banditcheck/checks/conformance/explain/roundest.hpp>

namespace banditcheck {
namespace {

/// By continued fractions; needs 0 ≤ `low` ≤ `high`.
Rational simplest_between(const Rational& low, const Rational& high) {
  const Rational whole = low.floor();
  if (whole == low) return low;
  if (whole + 1 <= high) return whole + 1;
  return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole));
}

}  // namespace

Rational roundest_in(Interval range) {
  const Rational low = Rational::from_double(range.low);
  const Rational high = Rational::from_double(std::min(range.high, 10 * (range.low + 1)));
  Rational unit = 1;
  while (10 * unit <= low) unit *= 10;
  for (; unit >= 1; unit /= 10) {
    Rational multiple = -Rational((-low / unit).floor()) * unit;
    if (multiple <= high) return multiple;
  }
  return simplest_between(low, high);
}

}  // namespace banditcheck
