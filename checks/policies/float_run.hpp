#pragma once

#include <algorithm>
#include <banditcheck/checks/formula/machine.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/checks/policies/pending_outcomes.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <span>

namespace banditcheck {

/// One run of a policy file in plain doubles, as its users would write it. Randomised policies are
/// played so, and so are mutants and the plans of the search. What has no value is NaN.
class FloatRun {
 public:
  /// A move whose outcome has not been learned.
  struct Unlearned {
    Round round;
    /// Of its move, if the phase had weights and the state reads them.
    std::vector<double> chances = {};
  };

  /// All that a run remembers.
  struct Memory {
    RoundedFacts facts;
    /// By slot, then action, then context.
    std::vector<std::vector<double>> slots = {};
    std::size_t phase = 0;
    bool has_frozen = false;
    Window<std::pair<Action, double>> window{};
    PendingOutcomes<Unlearned> pending = {};
  };

  /// Pulls of one action that all gave one context. A plan may ask for a fraction of a pull.
  struct Pulls {
    Action action;
    Context context;
    double mean;
    double times = 1;
    double variance = 0;

    void add_to(RoundedTally& tally, bool with_variance, RewardRange range) const {
      if (times <= 0) return;
      const double count = tally.count + times;
      if (with_variance) {
        const double step = mean - tally.mean;
        tally.variance = (tally.variance * tally.count +
                          times * (variance + step * step * tally.count / count)) /
                         count;
      }
      tally.total += mean * times;
      tally.mean = std::max(range.low, std::min(range.high, tally.total / count));
      tally.count = count;
    }
  };

  /// A formula that had no value, or a round that had no legal move.
  struct Complaint {
    std::string message;
    /// The operation whose operands all had values.
    std::optional<Cell> culprit = {};
  };

  FloatRun(PolicyFile policy, RunSetup setup, std::vector<Pin> pins = {});

  /// Call before `advance`, with the features of the next round. Null changes nothing.
  void show(const SharedFeatures& features) {
    if (features) take_features(features);
  }
  /// Records a move of the phase that `advance` found, and learns the outcomes that are due.
  void record(const Round& round);
  /// Records many rounds, and learns them at once with only one update of the state.
  void jump(std::span<const Pulls> pulls, Count rounds);
  /// Moves on to the phase of the next round, but not past `last_phase`.
  void advance(std::size_t last_phase = std::numeric_limits<std::size_t>::max());

  // The steps of those three, for whoever pins decisions in between.
  void tally(std::span<const Pulls> pulls, Count rounds);
  /// Where feedback is late, `defer` and then `tally_due` for each outcome stand in for `tally`.
  void defer(const Round& round);
  [[nodiscard]] bool has_due() const { return memory_.pending.has_due(memory_.facts.rounds); }
  void tally_due();
  // The parts of those two, for an agent that does not know when an outcome will come.
  Unlearned note_move(const Round& round);
  void tally_late(Count round_of_move, Unlearned unlearned);
  /// Changes the outcome that is due first.
  void revise_earliest(Context context, double reward);
  /// Takes the run for one that no program can have.
  void complain(std::string message) {
    if (!complaint_) complaint_ = {std::move(message)};
  }
  /// Of `start`, `freeze` or `updates`.
  [[nodiscard]] const std::vector<SlotAssignment>& assignments(Stage stage) const {
    if (stage == Stage::start) return policy_->starts;
    return stage == Stage::freeze ? phase().freeze : phase().updates;
  }
  void assign(Stage stage);
  /// Returns false, having moved on to the next phase, if this one has ended.
  bool stays();
  void set_pins(std::vector<Pin> pins);
  [[nodiscard]] const std::vector<Pin>& pins() const { return pins_; }
  /// Change it only just after `assign`.
  std::vector<double>& slot(std::size_t number) { return memory_.slots[number]; }
  void enter(std::size_t phase) { memory_.phase = phase; }

  /// Of the phase's rule, by action. Where it has draws, call `draw` first.
  std::span<const double> values() {
    return {&machine(memory_.phase, Stage::rule).at(phase().value), setup_->actions};
  }
  void draw(Random& random);
  /// The chance of playing uniformly in place of the rule.
  double explore() {
    return phase().explore ? machine(memory_.phase, Stage::rule).at(phase().explore.value_or(0))
                           : 0;
  }
  /// Of a phase with `weights`, by action, with `explore` included.
  std::span<const double> chances();

  /// Whether the outcome that was tallied last is of a move that was drawn by weights.
  [[nodiscard]] bool was_weighted() const { return !chances_of_last_.empty(); }
  /// Of `play` or `maximise`: the simulator's own move, or the one that takes the last of equals.
  /// An action whose value is NaN is passed over.
  Action choice(bool takes_last = false);
  /// Of `play` or `maximise`: how far the move is from being legal, which is 0 if it is.
  double shortfall(Action action);

  /// Any phase's formulas, on the tallies as they are now.
  Machine<double>& machine(std::size_t phase, Stage stage);
  Machine<double>& machine(Stage stage) { return machine(memory_.phase, stage); }
  /// Throws `std::invalid_argument` if a formula that the run has needed so far had no value.
  void require_values();
  /// Looks over the rule of the next round, for `complaint`. Draws count once they are made.
  void check_rule(bool has_drawn);
  /// The first.
  [[nodiscard]] const std::optional<Complaint>& complaint() const { return complaint_; }

  [[nodiscard]] const CompiledPolicy& policy() const { return *policy_; }
  [[nodiscard]] const RunSetup& setup() const { return *setup_; }
  [[nodiscard]] const CompiledPhase& phase() const { return policy_->phases[memory_.phase]; }
  [[nodiscard]] bool has_draws() const { return policy_->graph[phase().value].is_random; }
  [[nodiscard]] const Memory& memory() const { return memory_; }
  void resume(const Memory& memory);

 private:
  struct Computed {
    std::optional<Machine<double>> machine;
    Count version = 0;
  };

  [[nodiscard]] double load(const GraphNode& node, Action action, Context context,
                            Stage stage) const;
  void add(Pulls pulls);
  void add_to_window(Action action, double reward);
  void take_features(const SharedFeatures& features);
  void size_tallies();

  bool goes_on();
  void note_no_value(const Machine<double>& source, NodeId id, Action action, Context context);

  PolicyFile policy_;
  std::shared_ptr<const RunSetup> setup_;
  std::vector<Pin> pins_;
  Memory memory_;
  /// By phase and stage.
  std::vector<Computed> computed_;
  /// Counts changes, so that each machine knows how much to compute again.
  Count version_ = 1;
  Count version_of_last_jump_ = 1;
  Count version_of_last_freeze_ = 1;
  /// What an update sees: the outcome, and the round and the chances of its move.
  Pulls last_ = {};
  Count round_of_last_ = 0;
  std::vector<double> chances_of_last_;
  Action latest_move_ = 0;
  std::vector<double> noise_;
  std::vector<double> chances_;
  Count version_of_chances_ = 0;
  std::optional<Complaint> complaint_;
};

}  // namespace banditcheck
