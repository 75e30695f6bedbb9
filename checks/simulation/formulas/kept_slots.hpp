#pragma once

#include <banditcheck/checks/policies/exact_run.hpp>
#include <banditcheck/checks/simulation/formulas/ties.hpp>

#include <functional>

namespace banditcheck {

/// How much a run keeps of each state or frozen value. Each level adds to the one before.
enum class SlotDetail : std::uint8_t { interval, residue, exact };

/// The state and the frozen values of a run. An interval that is a point says all about its value.
/// Where more is needed of another, it comes from a replay of the run that keeps more.
class KeptSlots {
 public:
  /// Gives the slots of such a replay, brought to this `version`.
  using Replay = std::function<const KeptSlots&(SlotDetail)>;

  /// The round that an update sees.
  struct Round {
    const Pull& pull;
    /// Empty unless the phase has `weights`.
    std::span<const double> chances;
    /// That of its move.
    Count number;
  };

  /// All must outlive it.
  KeptSlots(const Setting& setting, const OutcomeTable& table, const SimulatedFacts& facts,
            Sheet& sheet, Ties& ties, SlotDetail detail, Replay replay);

  /// Of `start`, `freeze` or `updates`. Throws `std::invalid_argument` if a formula has no value.
  [[gnu::always_inline]] void assign(const AssignmentPlan& plan, Stage stage, std::size_t phase,
                                     const Round* round = nullptr) {
    sheet_.frame.is_unsure = false;
    sheet_.run(plan.compute);
    due_.clear();
    for (const PlannedAssignment& assignment : plan.assignments) {
      if (assignment.guard && spares(*assignment.guard)) continue;
      if (assignment.guard) sheet_.run(assignment.compute);
      due_.push_back(&assignment);
    }
    if (detail_ == SlotDetail::interval && !sheet_.frame.is_unsure) [[likely]] {
      keep_due();
    } else {
      assign_in_detail(plan, stage, phase, round);
    }
    ++version_;
  }

  /// Of a value whose interval is not a point.
  Residue residue(std::size_t slot, Action action, Context context);
  /// A run that is in this phase, and has the exact values of the slots that these formulas read.
  ExactRun& exact_run(std::size_t phase, const std::vector<NodeId>& roots);

  /// Counts the calls of `assign`.
  [[nodiscard]] Count version() const { return version_; }
  [[nodiscard]] Count open_ties() const { return open_ties_ + (exact_ ? exact_->open_ties() : 0); }

 private:
  [[nodiscard]] bool spares(UpdateGuard guard) const {
    const Enclosure truth = sheet_.at({guard.condition, sheet_.frame.played});
    return guard.stays_if ? truth.is_true() : truth.is_false();
  }
  [[gnu::always_inline]] void keep_due() {
    ++sheet_.edition;
    for (const PlannedAssignment* assignment : due_)
      assignment->keep.kernel(assignment->keep, sheet_.frame);
  }
  void assign_in_detail(const AssignmentPlan& plan, Stage stage, std::size_t phase,
                        const Round* round);
  Slots assigned_exactly(Stage stage, std::size_t phase, const Round* round);
  void keep_with_residues();
  void take_exactly(std::size_t slot, std::shared_ptr<const Slot> values);
  void make_exact(std::size_t slot);
  void narrow_intervals(std::size_t slot);
  ExactRun& resumed(std::size_t phase);
  [[nodiscard]] std::size_t index_of(std::size_t slot, Action action, Context context) const;

  const Setting& setting_;
  const OutcomeTable& table_;
  const SimulatedFacts& facts_;
  Sheet& sheet_;
  Ties& ties_;
  SlotDetail detail_;
  Replay replay_;
  Count version_ = 0;
  /// The assignments of the present stage that no guard spared.
  std::vector<const PlannedAssignment*> due_;
  /// How many versions a residue was asked of, and the last.
  Count versions_asked_ = 0;
  Count last_asked_ = 0;
  /// Whether `detail_` is only raised for a while.
  bool has_borrowed_ = false;
  /// By slot and cell, from `SlotDetail::residue` on.
  std::vector<std::vector<Residue>> residues_;
  /// Each waits here, beside its place, until all of a stage are known.
  std::vector<std::pair<Residue*, Residue>> new_residues_;
  /// Right only as far as `make_exact` has made them so.
  Slots slots_;
  /// By slot: the version at which it was last made exact.
  std::vector<Count> exact_at_;
  std::optional<ExactRun> exact_;
  Count open_ties_ = 0;
};

}  // namespace banditcheck
