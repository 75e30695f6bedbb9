#pragma once

#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/reference/rational.hpp>

namespace banditcheck {

/// In a range of numbers that are at least 0: a whole number with the fewest significant digits, or
/// else the shortest decimal, unless a fraction is far simpler.
Rational roundest_in(Interval range);

}  // namespace banditcheck
