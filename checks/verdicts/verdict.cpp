#include <banditcheck/checks/verdicts/verdict.hpp>

#include <array>
#include <cmath>

namespace banditcheck {

std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"proved",       "supported", "refuted",
                             "inconclusive", "vacuous",   "inapplicable"};
  return names.at(static_cast<std::size_t>(verdict));
}

bool is_vacuous(Side side, double bound, double range) {
  return side == Side::at_most ? bound >= range : bound <= 0;
}

Verdict compare(Interval quantity, Side side, Interval bound) {
  const Interval smaller = side == Side::at_most ? quantity : bound;
  const Interval larger = side == Side::at_most ? bound : quantity;
  if (smaller.high <= larger.low) return Verdict::supported;
  return smaller.low > larger.high ? Verdict::refuted : Verdict::inconclusive;
}

Verdict compare(Interval quantity, Side side, double bound) {
  return compare(quantity, side, Interval::around(bound, 1e-12 * std::abs(bound)));
}

}  // namespace banditcheck
