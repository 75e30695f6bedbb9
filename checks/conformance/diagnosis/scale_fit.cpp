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

bool ScaleFit::narrow(const Scores& unscaled, const Scores& scaled, Phase phase, Action played) {
  constexpr double tolerance = 1e-9;
  for (Action rival = 0; rival < scaled.actions(); ++rival) {
    const double by_means = unscaled.index(phase, played) - unscaled.index(phase, rival);
    const double by_widths = scaled.index(phase, played) - scaled.index(phase, rival) - by_means;
    const double crossing = -(by_means + tolerance) / by_widths;
    if (by_widths > 0) root_.low = std::max(root_.low, crossing);
    if (by_widths < 0) root_.high = std::min(root_.high, crossing);
    if (by_widths == 0 && by_means < -tolerance) root_.high = -1;
  }
  return root_.low <= root_.high;
}

std::optional<Rational> ScaleFit::simplest() const {
  const double high = std::min(root_.high, 1e6);
  if (root_.low > high) return {};
  return simplest_between(Rational::from_double(root_.low * root_.low),
                          Rational::from_double(high * high));
}

}  // namespace banditcheck
