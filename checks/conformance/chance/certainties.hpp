#pragma once

#include <banditcheck/checks/policies/float_run.hpp>

namespace banditcheck {

// What doubles can and cannot settle about one round of a randomised policy.

/// Whether the action trails some other, whatever the draws are.
bool can_never_lead(FloatRun& run, Action action, double tolerance);

/// Finds comparisons and roundings so close that correct code might decide them otherwise.
class CloseDecisions {
 public:
  CloseDecisions(const CompiledPolicy& policy, double tolerance);

  /// One in a condition, a freeze or an update bears on all later rounds.
  [[nodiscard]] bool in_condition(FloatRun& run, std::size_t phase) const {
    return any_close(run, phase, FloatRun::Part::rule, &Sites::condition);
  }
  [[nodiscard]] bool in_freeze(FloatRun& run, std::size_t phase) const {
    return any_close(run, phase, FloatRun::Part::freeze, &Sites::freeze);
  }
  /// Call after a round is recorded.
  [[nodiscard]] bool in_updates(FloatRun& run) const {
    return any_close(run, run.memory().phase, FloatRun::Part::updates, &Sites::updates);
  }
  /// Whether one bears on the law of this move.
  [[nodiscard]] bool in_rule(FloatRun& run) const {
    return any_close(run, run.memory().phase, FloatRun::Part::rule, &Sites::rule);
  }

 private:
  struct Sites {
    std::vector<NodeId> condition;
    std::vector<NodeId> freeze;
    std::vector<NodeId> updates;
    std::vector<NodeId> rule;
  };

  bool any_close(FloatRun& run, std::size_t phase, FloatRun::Part part,
                 std::vector<NodeId> Sites::* which) const;

  double tolerance_;
  /// By phase.
  std::vector<Sites> sites_;
};

}  // namespace banditcheck
