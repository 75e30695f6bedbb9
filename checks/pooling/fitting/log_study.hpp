#pragma once

#include <banditcheck/checks/pooling/fitting/benignity_test.hpp>
#include <banditcheck/checks/pooling/fitting/log_drift.hpp>

namespace banditcheck {

/// What a log shows, with the error probability `alpha`.
struct LogStudy {
  /// The test has most use for that probability. Three kinds of bound share the rest.
  static constexpr double share_of_test = 0.9;

  LogCounts counts;
  double alpha;
  /// The least `alpha` at which the log is found not benign; 1 if there is none below that.
  double least_alpha;
  /// Present only if it is found not benign.
  std::optional<SeenDifference> difference;
  std::optional<LogDrift> drift;
  /// Whether the actions plainly differ within contexts if time is ignored.
  bool totals_differ;
  /// What was assumed in reading it.
  Strings notes;

  /// Whether it speaks against a benign environment at the usual level, or at `alpha`.
  [[nodiscard]] bool has_hint() const { return difference || least_alpha <= 0.05; }
  [[nodiscard]] double alpha_of_bounds() const { return alpha * (1 - share_of_test) / 3; }
};

LogStudy study_log(const LogSource& source, double alpha);

}  // namespace banditcheck
