#pragma once

#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// Earlier results, and how much regret may rise above them.
class Baseline {
 public:
  /// `margin` is an amount of regret, or a share of the old regret such as "25%".
  Baseline(std::string path, std::string margin);

  /// The old row for this case. A lone old policy matches a lone new one of any name. Throws
  /// `std::invalid_argument` if there is none, or if its environment was another.
  [[nodiscard]] const Result& match(const Result& now, bool is_lone_policy) const;
  /// `supported` if regret is shown not to have risen past the margin, or if the runs are the very
  /// same; `refuted` if it has.
  [[nodiscard]] Finding judge(const Results& results, const Result& now, const Result& old) const;

 private:
  [[nodiscard]] Interval limit_from(Interval before) const;
  [[nodiscard]] std::string runs_that_would_decide(const Sample& now, const Sample& old,
                                                   double alpha) const;

  std::string path_;
  std::string margin_;
  double allowance_;
  Results old_;
};

}  // namespace banditcheck
