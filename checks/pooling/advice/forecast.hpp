#pragma once

#include <banditcheck/checks/pooling/advice/belief.hpp>

namespace banditcheck {

inline constexpr Count most_growth_forecast = 4096;

/// About how many more rows, spread evenly over the actions, would show whether pooling settles on
/// an action whose mean score is within `harmless_gap` of the best. Absent if that takes over
/// `most_growth_forecast` times the log. Nothing is simulated.
std::optional<Count> rows_to_settle(const Belief& known, bool may_be_benign, double harmless_gap,
                                    Random& random);

}  // namespace banditcheck
