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

/// Needs 0 < `low` ≤ `high`.
Rational roundest_fraction(const Rational& low, const Rational& high) {
  Rational simplest = simplest_between(low, high);
  const Rational centre = (low + high) / 2;
  // The steps go 1/2, 1/10, 1/20, 1/100 and so on.
  for (Integer parts = 2; parts <= 12 * simplest.denominator() * simplest.denominator();
       parts *= parts.get_str().front() == '2' ? 5 : 2) {
    Rational nearest((centre * parts + Rational(1, 2)).floor(), parts);
    if (low <= nearest && nearest <= high) return nearest;
  }
  return simplest;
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
  return roundest_fraction(low, high);
}

}  // namespace banditcheck
