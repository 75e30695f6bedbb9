#pragma once

#include <banditcheck/checks/agents/contender.hpp>
#include <banditcheck/checks/experiments/effort.hpp>
#include <banditcheck/theorems/statement.hpp>

namespace banditcheck {

/// An environment that the search has tried.
struct Lead {
  Environment environment;
  /// The candidate that it came from.
  std::string origin;
  /// Above 1 if the regret seemed to be past the bound.
  double ratio;
};

/// Says from a few runs how near a case comes to breaking a bound. No verdict rests on it.
class Screen {
 public:
  Screen(const RegretStatement& statement, const Contender& contender, Count horizon,
         const Effort& effort)
      : statement_(statement), contender_(contender), horizon_(horizon), effort_(effort) {}

  /// Whether the claim says anything there.
  [[nodiscard]] bool applies_to(const Environment& environment) const;
  /// Absent where it says nothing, or the policy is not defined. Each `look` has its own runs, and
  /// twice as many as the one before.
  std::optional<double> ratio(const Environment& environment, int look = 0);
  /// Whether its ratio is only a lower bound.
  [[nodiscard]] bool last_look_was_cut_short() const { return was_cut_short_; }
  /// Of all looks so far, in about the time of a built-in policy's step.
  [[nodiscard]] Count work() const { return work_; }
  /// Of the first look at each case.
  [[nodiscard]] Count usual_runs() const { return statement_.quantile ? 8 : 2; }

 private:
  const RegretStatement& statement_;
  const Contender& contender_;
  Count horizon_;
  Effort effort_;
  Count work_ = 0;
  bool was_cut_short_ = false;
};

}  // namespace banditcheck
