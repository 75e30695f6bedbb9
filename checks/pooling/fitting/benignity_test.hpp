#pragma once

#include <banditcheck/checks/pooling/fitting/log_counts.hpp>
#include <banditcheck/checks/statistics/chances.hpp>

namespace banditcheck {

/// Two actions under which, in one context, a reward was seen at different rates.
struct SeenDifference {
  Context context;
  Action first;
  Action second;
  /// The reward's value, or its bin as an interval.
  std::string reward;
  Frequency under_first;
  Frequency under_second;
};

/// Returns a difference only if the log shows that it is not benign. For a benign environment that
/// happens with chance at most `alpha`, whatever policy chose the actions from the earlier rows.
std::optional<SeenDifference> test_benignity(const LogCounts& counts, double alpha);

/// How far apart two actions' chances of one reward in one context may be, among the cells that
/// have rows, except with probability `alpha`.
double largest_difference_allowed(const LogCounts& counts, double alpha);

}  // namespace banditcheck
