#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>
#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>

namespace banditcheck {

/// Of a randomised policy. Each end is a value that bets on its neighbours rejected, at half of
/// alpha, or else a factor of 16 was not ruled out. They are found by bisection, which takes values
/// further out to fit worse. Throws `OutOfTime`.
std::vector<NumberRange> find_ranges(const std::vector<Episode>& runs, const Terms& terms);

}  // namespace banditcheck
