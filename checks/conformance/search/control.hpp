#pragma once

#include <banditcheck/checks/conformance/judge/betting_judge.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

namespace banditcheck {

/// The control of a search: the mutants that a program's moves have yet to exclude. Its methods
/// throw `OutOfTime`.
class Control {
 public:
  virtual ~Control() = default;

  /// Call once, with the runs so far and those of their scenarios that were special. It sets aside
  /// the mutants that are left, if a search of its own finds no harm in them.
  virtual void review(const std::vector<Episode>& played, const std::vector<Scenario>& special) = 0;
  /// One that should exclude a survivor. Absent if none is left, or the hunt has cost too much.
  virtual std::optional<Scenario> next_scenario() = 0;
  /// Call after each run of such a scenario.
  virtual void watch(const Episode& played) = 0;

  [[nodiscard]] virtual MutantTally tally() const = 0;
  /// Whether no move at all was found to be wrong on this domain.
  [[nodiscard]] virtual bool allows_anything() const { return false; }
};

// The arguments must outlive the control.

/// A mutant is excluded by one move, and set aside if it makes no illegal move in random histories.
std::unique_ptr<Control> exact_control(std::span<const Mutant> mutants, const Terms& terms);
/// A mutant is excluded by the judge's bets, and set aside if its law is always nearly the same.
std::unique_ptr<Control> betting_control(BettingJudge& judge, const Terms& terms);

}  // namespace banditcheck
