#pragma once

#include <banditcheck/checks/formula/index_program.hpp>
#include <banditcheck/checks/formula/machine.hpp>
#include <banditcheck/checks/policies/exact_run.hpp>
#include <banditcheck/checks/simulation/formulas/simulated_facts.hpp>
#include <banditcheck/checks/simulation/outcome_source.hpp>
#include <memory>
#include <mutex>

namespace banditcheck {

/// Lends index programs to the runs of one game, so that each run gains from what those before it
/// remembered. No result depends on that.
class IndexPrograms {
 public:
  using Loan = std::shared_ptr<IndexProgram>;

  /// Null if the index is not of that kind.
  Loan borrow(const Setting& setting, NodeId index);

 private:
  std::mutex mutex_;
  std::multimap<NodeId, std::unique_ptr<IndexProgram>> idle_;
};

/// Finds a `maximise` move in plain doubles, where a bound on their error makes it sure.
class DoubleRace {
 public:
  /// All must outlive it, and the run must stay in its phase.
  DoubleRace(const Setting& setting, SimulatedFacts& facts, ExactRun& run, IndexPrograms& programs);

  /// Plays so many rounds, and leaves the close ones to the run. Returns false, having played none,
  /// if no useful bound on the error is known.
  bool play(OutcomeSource& source, const OutcomeTable& table, Count rounds);

  /// Whether its rounds are so quick that only a longer leap pays.
  [[nodiscard]] bool is_quick() const { return program_ != nullptr; }

 private:
  bool bounds_error(Count rounds);
  void play_by_program(OutcomeSource& source, Count rounds);
  void play_by_machine(OutcomeSource& source, const OutcomeTable& table, Count rounds);
  /// Whether the indices of two actions are surely equal.
  bool are_tied(const double* indices, Action one, Action other);

  EnclosedInputs inputs_;
  SimulatedFacts& facts_;
  ExactRun& run_;
  NodeId index_;
  bool reads_only_own_tallies_;
  IndexPrograms::Loan program_;
  /// Made when first needed, if there is no program.
  std::optional<Machine<double>> machine_;
  double error_ = 0;
  Count error_holds_until_ = -1;
};

}  // namespace banditcheck
