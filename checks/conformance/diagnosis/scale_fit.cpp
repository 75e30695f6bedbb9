#include <banditcheck/checks/conformance/diagnosis/scale_fit.hpp>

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

bool ScaleFit::narrow(const Index& unscaled, const Index& scaled, std::size_t actions,
                      Action played) {
  for (Action rival = 0; rival < actions; ++rival) {
    const double by_means = unscaled(played) - unscaled(rival);
    const double by_widths = scaled(played) - scaled(rival) - by_means;
    const double crossing = -(by_means + tolerance_) / by_widths;
    if (by_widths > 0) factor_.low = std::max(factor_.low, crossing);
    if (by_widths < 0) factor_.high = std::min(factor_.high, crossing);
    if (by_widths == 0 && by_means < -tolerance_) factor_.high = -1;
  }
  return factor_.low <= factor_.high;
}

Interval ScaleFit::range() const {
  return has_root_ ? Interval{factor_.low * factor_.low, factor_.high * factor_.high} : factor_;
}

std::optional<Rational> ScaleFit::roundest() const {
  constexpr Count largest = 1'000'000'000'000;
  const double most = std::min(range().high, static_cast<double>(largest));
  if (factor_.low > factor_.high || range().low > most) return {};
  const Rational low = Rational::from_double(range().low);
  const Rational high = Rational::from_double(most);
  Count unit = 1;
  while (10 * unit <= low) unit *= 10;
  for (; unit >= 1; unit /= 10) {
    Rational multiple = -Rational((-low / unit).floor()) * unit;
    if (multiple <= high) return multiple;
  }
  return simplest_between(low, high);
}

}  // namespace banditcheck
