#pragma once

#include <banditcheck/checks/conformance/bounds/box_values.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>

namespace banditcheck {

/// When a phase can be in force, in runs of some sizes.
struct PhaseSpan {
  /// Of the rounds at whose start it can be entered.
  Interval entry;
  /// No round of it comes later, if the moves before were legal.
  double last_round;
  /// Every action has had so many plays by then.
  double least_plays;
  /// No action has more by then, and by its end.
  double most_plays_on_entry = 0;
  double most_plays = 0;
  /// No action has more on entry, if some action has none.
  double most_plays_beside_unplayed = 0;
};

/// The spans of the phases, and what they freeze.
struct Timetable {
  std::vector<PhaseSpan> phases;
  Invariants invariants;
};

Timetable find_timetable(const CompiledPolicy& policy, const Box& sizes, Invariants invariants,
                         Count warm_start, double tolerance);

}  // namespace banditcheck
