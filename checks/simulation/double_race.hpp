#pragma once

#include <banditcheck/checks/formula/machine.hpp>
#include <banditcheck/checks/policies/file_run.hpp>
#include <banditcheck/checks/simulation/outcome_source.hpp>
#include <banditcheck/checks/simulation/simulated_facts.hpp>

namespace banditcheck {

/// Finds a `maximise` move in plain doubles, where a bound on their error makes it sure.
class DoubleRace {
 public:
  /// All must outlive it, and the run must stay in its phase.
  DoubleRace(const Setting& setting, SimulatedFacts& facts, FileRun& run);

  /// Plays so many rounds, and leaves the close ones to the run. Returns false, having played none,
  /// if no useful bound on the error is known.
  bool play(OutcomeSource& source, const OutcomeTable& table, Count rounds);

 private:
  bool prepare(Count rounds);
  void update(Action action, Context context);
  /// Absent if it is too close to call.
  std::optional<Action> leader();
  [[nodiscard]] double load(const GraphNode& node, NodeId id, Action action, Context context) const;

  EnclosedInputs inputs_;
  SimulatedFacts& facts_;
  FileRun& run_;
  NodeId index_;
  bool reads_only_own_tallies_;
  Machine<double> machine_;
  bool has_computed_ = false;
  double error_ = 0;
  Count error_holds_until_ = -1;
};

}  // namespace banditcheck
