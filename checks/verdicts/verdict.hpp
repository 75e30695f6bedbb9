#pragma once

#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/theorems/statement.hpp>

#include <cstdint>
#include <string_view>

namespace banditcheck {

enum class Verdict : std::uint8_t {
  proved,
  supported,
  refuted,
  inconclusive,
  vacuous,
  inapplicable
};

std::string_view name_of(Verdict verdict);
inline bool holds(Verdict verdict) { return verdict <= Verdict::supported; }

/// Whether the bound excludes no value in [0, `range`].
bool is_vacuous(Side side, double bound, double range);

/// `supported` or `refuted` if all of `quantity` lies on one side of all of `bound`.
Verdict compare(Interval quantity, Side side, Interval bound);
/// The same for a bound computed in doubles, which is widened to cover its rounding.
Verdict compare(Interval quantity, Side side, double bound);

}  // namespace banditcheck
