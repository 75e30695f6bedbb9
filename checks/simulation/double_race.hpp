#pragma once

#include <banditcheck/checks/formula/machine.hpp>
#include <banditcheck/checks/policies/file_run.hpp>
#include <banditcheck/checks/simulation/simulated_facts.hpp>

namespace banditcheck {

/// Finds a `maximise` move in plain doubles, where a bound on their error makes it sure.
class DoubleRace {
 public:
  /// All must outlive it, and the run must stay in its phase.
  DoubleRace(const Setting& setting, const SimulatedFacts& facts, FileRun& run);

  /// Whether it is worth asking for the leader. Call before each stretch of at most `rounds`
  /// rounds.
  bool prepare(Count rounds);
  /// Call after recording each round of the stretch.
  void update(Action action, Context context);
  /// Absent if it is too close to call.
  std::optional<Action> leader();

 private:
  [[nodiscard]] double load(const GraphNode& node, NodeId id, Action action, Context context) const;

  EnclosedInputs inputs_;
  const SimulatedFacts& facts_;
  FileRun& run_;
  NodeId index_;
  Machine<double> machine_;
  bool has_computed_ = false;
  double error_ = 0;
  Count error_holds_until_ = -1;
};

}  // namespace banditcheck
