#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

/// The starts of some of the runs, with about so many rounds in all. No one run takes most of that
/// while there are others. A round of many actions counts as several, and the more so `for_draws`.
Episodes excerpt_of(const Episodes& runs, Count rounds, bool for_draws = false);

/// The same, of the longest few.
Episodes excerpt_of_longest(const Episodes& runs, Count rounds, bool for_draws = false);

Episode start_of(const Episode& run, Count rounds);

}  // namespace banditcheck
