#pragma once

#include <banditcheck/checks/conformance/runs/habits.hpp>

#include <unordered_map>

namespace banditcheck {

struct KnownBug {
  std::string name;
  std::string description;
};

/// A mistake that no formula can express.
enum class Slip : std::uint8_t {
  none,
  no_reset,
  transposed_marginals,
  // In drawing a move.
  last_action_left_out,
  leader_left_out,
  fresh_uniform_at_each_step,
  rounded_chances,
  point_below_one,
  point_between_weights
};

/// A policy, usually with one mistake. It runs in plain doubles.
struct Mutant {
  /// Its name is the formula that changed, or else the bug's description.
  PolicyFile policy;
  std::optional<KnownBug> bug = {};
  Slip slip = Slip::none;
  /// Whether it keeps books that the definition does not, which only single rounds can update.
  bool keeps_own_state = false;
  /// Whether it differs only where a comparison of fractions is an exact tie.
  bool differs_only_at_ties = false;
  /// No search may set it aside.
  bool must_be_excluded = false;

  [[nodiscard]] std::string description() const { return bug ? bug->description : policy->name; }
  [[nodiscard]] FloatRun start(RunSetup setup, std::vector<Pin> pins = {}) const;
};

/// Whether the phase that the run is in has weights, draws or `explore`.
bool leaves_to_chance(const FloatRun& run);

/// Plays a mutant's formulas. It passes over an index that has no value, as careless code does.
class MutantAgent final : public Agent {
 public:
  explicit MutantAgent(Mutant mutant, Habits habits = {})
      : mutant_(std::move(mutant)), habits_(std::move(habits)) {}

  void start(const RunSetup& setup) override;
  Action choose() override;
  void show(const FeatureRows& features) override;
  void observe(Action action, Context context, double reward) override {
    run_->record({action, context, reward, 0, features_});
  }
  void learn(const Lesson& lesson) override;

 private:
  Action move();

  Mutant mutant_;
  Habits habits_;
  std::unique_ptr<FloatRun> run_;
  Random random_{0};
  SharedFeatures features_;
  /// By round, where outcomes are delayed.
  std::unordered_map<Count, FloatRun::Unlearned> unlearned_;
};

/// What became of a policy's mutants.
struct MutantTally {
  Count derived = 0;
  /// The moves seen are not theirs.
  Count excluded = 0;
  /// A search found no harm in them. Those that differ only at ties are counted apart.
  Count set_aside_by_rule = 0;
  Count set_aside_by_search = 0;
  std::vector<std::string> survivors = {};

  void add(const Mutant& mutant, bool survives, bool was_excluded);
};

}  // namespace banditcheck
