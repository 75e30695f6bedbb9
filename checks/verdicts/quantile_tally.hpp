#pragma once

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>
#include <banditcheck/theorems/statement.hpp>

namespace banditcheck {

/// The share of a run's law that lies below the value that a claim of high probability is about.
double level_of(Side side, const Rational& quantile);

/// Counts the runs that keep to a bound, and so decides a claim that they do with some chance.
class QuantileTally {
 public:
  QuantileTally(const Environment& environment, Side side, double bound, Rational quantile);

  void add(const Run& run);
  /// Sets the verdict, the chance, and the interval of the quantile. `regret` is of the same runs.
  void decide(const Sample& regret, double alpha, Finding& finding);
  /// What so many runs like those so far would show. A forecast.
  [[nodiscard]] Verdict foreseen_verdict(Count runs, double alpha) const;

 private:
  /// `inconclusive` if the bound's rounding leaves it open.
  [[nodiscard]] Verdict keeps_to_bound(const Rational& regret) const;

  Row gaps_;
  Rational largest_gap_;
  Side side_;
  double bound_;
  /// The bound as the shortest decimal that has its double, as the user would have typed it.
  Rational bound_as_typed_;
  Rational quantile_;
  /// Runs whose side of the bound does not hang on unplayed rounds.
  Count settled_ = 0;
  Count sure_keepers_ = 0;
  Count sure_breakers_ = 0;
  Interval chance_{0, 1};
};

}  // namespace banditcheck
