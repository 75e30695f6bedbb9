#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/pooling/advice/advice.hpp>

namespace banditcheck {

/// A cell's mean and its interval, in the log's units.
struct CellEstimate {
  Action action;
  Context context;
  Count rows;
  double mean;
  Interval interval;
};

/// All that `fit` and `report` tell of a log.
struct FittedLog {
  /// Of a log with more cells, only those with the most rows get an estimate.
  static constexpr std::size_t most_estimates = 400;

  FittedLog(LogStudy studied, Count horizon, const Effort& effort);

  LogStudy study;
  Advice advice;
  /// By context, and then by action.
  std::vector<CellEstimate> estimates;
  /// It remembers the log.
  LabelledEnvironment environment;
};

}  // namespace banditcheck
