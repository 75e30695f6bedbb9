#pragma once

#include <banditcheck/checks/pooling/fitting/log_counts.hpp>

namespace banditcheck {

/// A span of the log in which the same actions did better, or worse, than in the rest.
struct LogDrift {
  /// From 1, in order of time.
  Count first_row;
  Count last_row;
  bool was_better;
};

/// The span that stands out most, if one does by more than chance allows at `alpha`. That level is
/// approximate, and the test of benignity does not rest on it.
std::optional<LogDrift> find_drift(const LogCounts& counts, double alpha);

}  // namespace banditcheck
