#pragma once

#include <banditcheck/checks/conformance/bounds/phase_spans.hpp>
#include <banditcheck/checks/conformance/judge/branches.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>

namespace banditcheck {

/// The least sizes at which bounds leave a branch possible. They may be too weak to be sure of it.
struct Reach {
  Count actions;
  Count contexts;
  Count horizon;
  Count round;
  /// Of one action.
  Count plays;
};

/// Finds out, by bounds on the formulas, where in a domain a judged move could show a branch.
class ReachFinder {
 public:
  explicit ReachFinder(const Terms& terms);

  /// Absent only if the bounds exclude the branch, or it lies within the warm start, or there is
  /// only one action to move to. Any doubt leaves it in. Throws `OutOfTime`.
  std::optional<Reach> find(const Branch& branch);

 private:
  /// A branch in one phase.
  struct Target {
    const Branch& branch;
    std::size_t phase;
    /// The inputs and the comparisons that bear on it.
    std::vector<NodeId> inputs;
  };

  std::optional<Reach> find(const Target& target);
  /// Shrinks the box to the moments of the phase. Returns whether the branch may be among them.
  bool may_reach(const Target& target, Box& box);
  bool revives_a_rule(const Target& target, BoxValues& values) const;
  std::vector<std::array<Box, 2>> splits_of(const Target& target, const Box& box);
  const Timetable& timetable_of(const Box& box);

  Terms terms_;
  const CompiledPolicy& policy_;
  Box domain_;
  Invariants invariants_;
  /// By phase: its `play` rule, if that fails for every action in all later phases.
  std::map<std::size_t, NodeId> spent_rules_;
  std::map<std::array<double, 6>, Timetable> timetables_;
  /// Boxes that may still be looked at for this branch.
  Count budget_ = 0;
};

/// As "bounds allow it from round 100,001, with K = 2, Z = 1 and T = 100,001".
std::string describe(const Reach& reach);

}  // namespace banditcheck
