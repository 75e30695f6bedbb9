#pragma once

#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/policies/float_run.hpp>

#include <set>

namespace banditcheck {

/// How a program chooses where several moves are legal.
struct Habits {
  /// Of ties, and otherwise the first.
  bool takes_last = false;
  /// The `play` phases in which all allowed actions count as tied. Others go to the least played.
  std::set<std::size_t> phases_in_order = {};
  /// Whether it took that end in every one of many ties between maximisers.
  bool never_takes_other_end = false;

  [[nodiscard]] bool takes_turns_in(const FloatRun& run) const {
    return !phases_in_order.contains(run.memory().phase);
  }
};

/// Under `play` or `maximise`, in a run that has been advanced.
Action habitual_move(FloatRun& run, bool takes_last, bool takes_turns);

/// Going by the start of each run. A phase that was not seen to go in order is taken to go by
/// turns.
Habits habits_in(const std::vector<Episode>& episodes, const PolicyFile& policy);

}  // namespace banditcheck
