#pragma once

#include <banditcheck/checks/formula/machine.hpp>
#include <banditcheck/checks/policies/enclosed_inputs.hpp>
#include <banditcheck/checks/policies/precise_values.hpp>

namespace banditcheck {

/// One run of a policy, with every decision taken exactly. Each is tried in enclosures, then by
/// equal inputs, and only then precisely. A formula with no value throws `std::invalid_argument`.
class ExactRun {
 public:
  /// All that a run remembers beside its tallies.
  struct Memory {
    std::size_t phase = 0;
    bool has_frozen = false;
    /// Whether a `while` has failed.
    bool has_switched = false;
    Slots slots = {};
  };

  /// The setting and the facts must outlive it.
  ExactRun(const Setting& setting, const RunFacts& facts);
  /// Takes up a run that is under way.
  ExactRun(const Setting& setting, const RunFacts& facts, Memory memory);

  /// Call after adding one outcome to the facts.
  void note_round(const LastRound& round);
  /// Call after any other change to the facts, which leaves the state as it is.
  void note_rounds() { staleness_ = std::max(staleness_, Staleness::many_rounds); }

  /// Whether the next round is in the present phase, as far as enclosures show.
  [[nodiscard]] bool surely_stays();
  /// Moves on to the phase of the next round. Call before asking for its moves.
  void advance();
  // The steps of that.
  void freeze();
  /// Whether the next round is in the present phase.
  bool goes_on();

  /// The simulator's own move.
  Action choice();
  /// Whether the move is legal under some tie rule.
  bool allows(Action action);
  std::vector<Action> legal_moves();
  /// Of the phase's rule.
  Enclosure value_of(Action action) { return machine().at(phase().value, action); }
  /// Of a part of the phase's formulas that is not random, and not within a constant.
  Enclosure value_of(const Cell& cell) {
    return machine().at(cell.node, cell.action, cell.context);
  }

  [[nodiscard]] const CompiledPhase& phase() const {
    return setting_->policy->phases[memory_.phase];
  }
  [[nodiscard]] const RunFacts& facts() const { return *facts_; }
  [[nodiscard]] const Memory& memory() const { return memory_; }
  /// Takes up another run, whose facts have been put in place.
  void resume(const Memory& memory);
  /// Comparisons that the full precision left open, and that were taken for ties.
  [[nodiscard]] Count open_ties() const { return open_ties_; }
  /// Whether a state value was rounded.
  [[nodiscard]] bool has_rounded_state() const { return has_rounded_state_; }

 private:
  enum class Staleness : std::uint8_t { none, one_round, many_rounds, everything };
  class Ruling;

  Machine<Enclosure>& machine();
  [[nodiscard]] EnclosedInputs inputs() const;
  void assign(const std::vector<SlotAssignment>& assignments, Ruling& ruling, bool is_state);
  bool meets(NodeId condition, Action action, Ruling& ruling);
  /// True only if the rule reads the very same inputs for both actions.
  bool are_twins(Action one, Action other);
  Action first_maximiser();
  bool is_as_good(Action action, Action best);
  void sort_into_kinds();

  const Setting* setting_;
  const RunFacts* facts_;
  Memory memory_;
  /// By phase, once it has been entered.
  std::vector<std::optional<Machine<Enclosure>>> machines_;
  Staleness staleness_ = Staleness::everything;
  Action last_action_ = 0;
  Context last_context_ = 0;
  /// By action: equal where the rule's inputs that stay fixed in this phase are. Empty until
  /// needed.
  std::vector<std::size_t> kinds_;
  Count open_ties_ = 0;
  bool has_rounded_state_ = false;
};

}  // namespace banditcheck
