#pragma once

#include <banditcheck/checks/policies/pending_outcomes.hpp>
#include <banditcheck/checks/simulation/formulas/file_game.hpp>
#include <banditcheck/checks/simulation/formulas/kept_slots.hpp>
#include <banditcheck/checks/simulation/formulas/leader.hpp>
#include <banditcheck/checks/simulation/formulas/scalar_help.hpp>
#include <banditcheck/checks/simulation/formulas/weights.hpp>

namespace banditcheck {

/// One run of any policy file, with the moves of its definition. Each decision is tried in the
/// sheet's intervals, then as an exact tie, and only then by an `ExactRun`. A formula with no value
/// throws `std::invalid_argument`.
class FileRun {
 public:
  /// The game must outlive it. `chance` is the policy's own.
  FileRun(const FileGame& game, const Random& chance, SlotDetail detail, KeptSlots::Replay replay);

  /// Takes so many steps, or fewer if `is_ready` fails, and returns the rounds played. A step is a
  /// round, or where feedback is late either a move or an outcome.
  Count play(OutcomeSource& source, Count rounds);
  /// Whether the next round is in the present phase. If not, it has left that, or entered the next.
  bool is_ready();
  /// Of a ready run whose phase has no chance.
  Action choice();
  /// Of a ready run in a `play` phase.
  [[nodiscard]] bool surely_allows(Action action) const {
    return sheet_.at({plan_->rule, action}).is_true();
  }
  /// The state must be sure to stay as it is.
  void record_leap(const std::vector<Batch>& batches);

  [[nodiscard]] std::size_t phase() const { return phase_; }
  /// How many of the latest single rounds went to one action.
  [[nodiscard]] Count streak() const { return streak_; }
  /// By action: its moves, whether or not their outcomes have been learned.
  [[nodiscard]] std::vector<Count> pulls() const;
  [[nodiscard]] bool has_switched() const { return has_switched_; }
  [[nodiscard]] Count open_ties() const { return open_ties_ + kept_.open_ties(); }
  [[nodiscard]] const SimulatedFacts& facts() const { return facts_; }
  [[nodiscard]] const Sheet& sheet() const { return sheet_; }
  [[nodiscard]] const KeptSlots& kept() const { return kept_; }
  Ties& ties() { return ties_; }

 private:
  struct LatePull {
    Pull pull;
    /// Of its move, if the state reads them.
    std::vector<double> chances;
  };

  // These need the processor to round upward.
  bool stays();
  void enter_phase();
  bool goes_on();
  Action move();
  Action by_rule();
  Action least_played();
  Action exact_choice();
  Action maximiser_of_draws();
  Action by_weights();
  Action by_exact_weights();
  double explore();
  double exact_chance_of_exploring();
  void record(const Pull& pull);
  /// Returns the place in `changes_of_state` of what it changed.
  std::size_t update_state(const KeptSlots::Round& round);
  void recall_tallies(Action action);
  void recompute(std::size_t reach);
  Count play_late(OutcomeSource& source, Count steps);
  void defer(OutcomeSource& source, Action action);
  void learn_due();

  /// Calls `decide(run, precise)` with what it needs to compute these formulas exactly.
  template <class Decide>
  auto exactly(const std::vector<NodeId>& roots, const Decide& decide);

  const FileGame& game_;
  const KernelSet& kernels_;
  Random random_;
  SimulatedFacts facts_;
  Sheet sheet_;
  Ties ties_;
  KeptSlots kept_;
  ScalarHelp help_;
  Leader leader_;
  Weights weights_;
  RecallPool::Loan recalls_;

  std::size_t phase_ = 0;
  const CompiledPhase* formulas_ = nullptr;
  /// Null between phases.
  const PhasePlan* plan_ = nullptr;
  PhaseRecall* recall_ = nullptr;
  bool has_switched_ = false;
  Count streak_ = 0;
  /// Which of the rule's values have changed since the last move.
  Change change_ = Change::all;
  /// By action: what `probability` is.
  std::vector<double> chances_;
  /// The chance of exploring, once it is known to be the same throughout the phase.
  std::optional<double> fixed_explore_;
  PendingOutcomes<LatePull> pending_;
  Count open_ties_ = 0;
};

}  // namespace banditcheck
