#pragma once

#include <banditcheck/checks/pooling/fitting/timeline.hpp>

namespace banditcheck {

/// What the rows that share a time are plainly sorted by.
enum class Sorting : std::uint8_t { nothing, action, value };

/// Takes the same rows twice: with those that share a time as they were saved, and shuffled.
/// An order by action counts only if it is the same at two times or more, since one change of
/// action could be a launch.
Sorting find_sorting(const Timeline& saved, const Timeline& shuffled);

}  // namespace banditcheck
