#pragma once

#include <banditcheck/checks/conformance/search/episode.hpp>
#include <banditcheck/checks/numeric/interval.hpp>

namespace banditcheck {

/// The values of one number of a definition that the moves allow, if all else is as defined.
struct NumberRange {
  std::string name;
  /// An end is 0 or infinite where a factor of 16 was not ruled out.
  Interval values;
};

/// Each end is a value that bets on its neighbours rejected, at half of alpha. They are found by
/// bisection, which takes values further out to fit worse. Throws `OutOfTime`.
std::vector<NumberRange> find_ranges(const std::vector<Episode>& runs, const Referee& referee);

}  // namespace banditcheck
