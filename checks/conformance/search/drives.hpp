#pragma once

#include <banditcheck/checks/conformance/search/planner.hpp>

namespace banditcheck {

/// Long runs that drive each part of the state, and the exponent of any weights, as far up and as
/// far down as extreme rewards can. Then the rewards turn, so that what was lost there shows.
/// Throws `OutOfTime`.
std::vector<Scenario> drives(const Terms& terms, Planner& planner);

}  // namespace banditcheck
