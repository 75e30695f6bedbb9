#pragma once

#include <algorithm>
#include <banditcheck/checks/formula/machine.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <span>

namespace banditcheck {

/// One run of a policy file in plain doubles, as its users would write it. Randomised policies are
/// played so, and so are mutants and the plans of the search. What has no value is NaN.
class FloatRun {
 public:
  /// All that a run remembers.
  struct Memory {
    RoundedFacts facts;
    /// By slot, then action, then context.
    std::vector<std::vector<double>> slots = {};
    std::size_t phase = 0;
    bool has_frozen = false;
  };

  /// Pulls of one action that all gave one context. A plan may ask for a fraction of a pull.
  struct Pulls {
    Action action;
    Context context;
    double mean;
    double times = 1;
    double variance = 0;

    void add_to(RoundedTally& tally, bool with_variance) const {
      if (times <= 0) return;
      const double count = tally.count + times;
      if (with_variance) {
        const double step = mean - tally.mean;
        tally.variance = (tally.variance * tally.count +
                          times * (variance + step * step * tally.count / count)) /
                         count;
      }
      tally.total += mean * times;
      tally.mean = std::min(1.0, tally.total / count);
      tally.count = count;
    }
  };

  /// Which of a phase's formulas a machine computes.
  enum class Part : std::uint8_t { freeze, rule, updates };

  FloatRun(PolicyFile policy, RunSetup setup);

  /// Records a round of the phase that `advance` found.
  void record(Action action, Context context, double reward);
  /// Records many rounds, with only one update of the state.
  void jump(std::span<const Pulls> pulls, Count rounds);

  /// Moves on to the phase of the next round, but not past `last_phase`.
  void advance(std::size_t last_phase = std::numeric_limits<std::size_t>::max());

  /// Of the phase's rule, by action. Where it has draws, call `draw` first.
  std::span<const double> values() {
    return {&machine(memory_.phase, Part::rule).at(phase().value), setup_.actions};
  }
  void draw(Random& random) { machine(memory_.phase, Part::rule).draw(random); }
  /// The chance of playing uniformly in place of the rule.
  double explore() {
    return phase().explore ? machine(memory_.phase, Part::rule).at(phase().explore.value_or(0)) : 0;
  }
  /// Of a phase with `weights`, by action, with `explore` included.
  std::span<const double> chances();

  /// Of `play` or `maximise`: the simulator's own move, or the one that takes the last of equals.
  /// An action whose value is NaN is passed over.
  Action choice(bool takes_last = false);
  /// Of `play` or `maximise`: how far the move is from being legal, which is 0 if it is.
  double shortfall(Action action);

  /// Any phase's formulas, on the tallies as they are now.
  Machine<double>& machine(std::size_t phase, Part part);
  /// Throws `std::invalid_argument` if a formula that the run has needed so far had no value.
  void require_values();

  [[nodiscard]] const CompiledPolicy& policy() const { return *policy_; }
  [[nodiscard]] const RunSetup& setup() const { return setup_; }
  [[nodiscard]] const CompiledPhase& phase() const { return policy_->phases[memory_.phase]; }
  [[nodiscard]] bool has_draws() const { return policy_->graph[phase().value].is_random; }
  [[nodiscard]] const Memory& memory() const { return memory_; }
  void resume(const Memory& memory);

 private:
  struct Computed {
    std::optional<Machine<double>> machine;
    Count version = 0;
  };

  [[nodiscard]] double load(const GraphNode& node, Action action, Context context, Part part) const;
  void add(const Pulls& pulls);
  void assign(const std::vector<SlotAssignment>& assignments, const Machine<double>& source);
  void end_round(Action action, Context context, double reward, Count rounds);
  bool goes_on();
  void note_no_value(const Machine<double>& source, NodeId id, Action action, Context context);

  PolicyFile policy_;
  RunSetup setup_;
  Memory memory_;
  /// By phase and part.
  std::vector<Computed> computed_;
  /// Counts changes, so that each machine knows how much to compute again.
  Count version_ = 1;
  Count version_of_last_jump_ = 1;
  Count version_of_last_freeze_ = 1;
  Pulls last_ = {};
  std::vector<double> chances_;
  Count version_of_chances_ = 0;
  /// About the first formula that had no value.
  std::optional<std::string> complaint_;
};

}  // namespace banditcheck
