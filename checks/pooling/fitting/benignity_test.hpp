#pragma once

#include <banditcheck/checks/pooling/fitting/log_counts.hpp>
#include <banditcheck/checks/statistics/chances.hpp>

namespace banditcheck {

/// Two actions under which, in one context, some values were seen at different rates.
struct SeenDifference {
  Context context;
  Action first;
  Action second;
  /// In the log's units, from the least of them to the greatest of the whole log.
  Interval values;
  Frequency under_first;
  Frequency under_second;
};

struct BenignityTest {
  /// If the environment is benign at every moment, this reaches 1/α with chance at most α. That
  /// holds whatever policy chose the actions from the earlier rows, and under drift.
  long double evidence = 0;
  /// Where most was won. There is one if the evidence is above 1.
  std::optional<SeenDifference> difference;
};

BenignityTest test_benignity(const RecordedLog& log, const LogCounts& counts);

}  // namespace banditcheck
