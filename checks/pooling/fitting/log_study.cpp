#include <algorithm>
#include <banditcheck/checks/pooling/fitting/log_study.hpp>
#include <banditcheck/checks/pooling/fitting/unequal_totals.hpp>

namespace banditcheck {

LogStudy study_log(const LogSource& source, double alpha) {
  const RecordedLog log(source);
  LogCounts counts(log);
  const BenignityTest test = test_benignity(log, counts);
  const auto least_alpha =
      static_cast<double>(1 / std::clamp(LogStudy::share_of_test * test.evidence, 1.0L, 1e300L));
  const auto drift = counts.is_sorted_by_value ? std::nullopt : find_drift(counts, alpha);
  const bool totals_differ = do_totals_differ(counts);
  return {std::move(counts),
          alpha,
          least_alpha,
          least_alpha <= alpha ? test.difference : std::nullopt,
          drift,
          totals_differ,
          log.summary().notes};
}

}  // namespace banditcheck
