#pragma once

#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <banditcheck/checks/simulation/agent.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace banditcheck {

using Grid = std::vector<std::vector<double>>;

/// The nearest multiple of 2⁻³⁰ in [0, 1]. Doubles hold these, and long sums of them, exactly.
inline double on_grid(double value) {
  return std::round(std::clamp(value, 0.0, 1.0) * 0x1p30) * 0x1p-30;
}

/// The point that is `share` of the way from one list of numbers to another.
inline std::vector<double> blend(std::vector<double> from, const std::vector<double>& to,
                                 double share) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] += share * (to[i] - from[i]);
  return from;
}

/// A comparison, a `min` or a `max` in one stage of a phase.
struct Site {
  std::size_t phase;
  Stage stage;
  NodeId node;
};

/// Whether it is a `play` phase that no outcome can make longer or shorter.
inline bool only_counts_plays(const CompiledPolicy& policy, std::size_t phase) {
  return policy.phases[phase].rule == Rule::play &&
         policy.graph[policy.phases[phase].value].reads.only(
             {Input::actions, Input::contexts, Input::horizon, Input::infinity, Input::round,
              Input::action, Input::count, Input::frozen});
}

/// No run is longer, past its warm start.
inline constexpr Count longest_run = 500'000;

/// The environment's plan for one run.
struct Scenario {
  enum class Aim : std::uint8_t {
    /// Outcomes come from `frequencies` and `rewards`, with no steering.
    none,
    /// Spells of those alternate with spells that bring the two highest indices together.
    near_ties,
    /// One action keeps a narrow lead for nearly the whole run.
    streak
  };
  /// How rewards scatter about their means.
  enum class Noise : std::uint8_t {
    /// Not at all, and contexts too are dealt out evenly.
    none,
    coins,
    fractions,
    /// Half are coins, and half the mean itself.
    mixed
  };
  /// To bring a site to its boundary for the `target`, and perhaps across it.
  struct Goal {
    Site site;
    bool is_crossed = false;
    /// The sign of its margin in an uneventful run.
    double calm_sign = 1;
    /// So many of the rounds go by unsteered. The target is then whichever action was played last.
    Count wait = 0;
  };

  static constexpr Count never = std::numeric_limits<Count>::max();

  Grid guess;
  Count horizon = 0;
  /// Counted once the warm start and the opening are over. The opening is the first phases that
  /// only count plays, and any that come before a goal's.
  Count rounds = 0;
  /// A run is ended if its opening lasts longer.
  Count longest_opening = 20'000;
  /// By action and context: how often it comes up, and its mean reward.
  Grid frequencies = {};
  Grid rewards = {};
  Noise noise = Noise::mixed;
  /// After so many of the `rounds`, each mean m becomes 1 − m.
  Count reversal = never;
  /// The same, for each action after so many plays of its own.
  Count plays_to_reversal = never;
  Aim aim = Aim::near_ties;
  std::optional<Goal> goal = {};
  Action target = 0;
  /// If above 0, every context is shown, and the run goes on for up to so many rounds in all while
  /// some action is unplayed.
  Count rounds_to_use_all = 0;
  /// Of the outcomes. Without one, each run has others.
  std::optional<std::uint64_t> seed = {};

  /// What the rewards 0 and 1 of this plan stand for.
  RewardRange range = {};
  /// How many each action is given.
  std::size_t features = 0;
  /// If above 0, they are mostly this small, so that the few others get extreme predictions.
  double faintness = 0;

  [[nodiscard]] std::size_t actions() const { return guess.size(); }
  [[nodiscard]] std::size_t contexts() const { return guess.front().size(); }
  [[nodiscard]] RunSetup setup() const {
    return {.actions = actions(),
            .contexts = contexts(),
            .horizon = horizon,
            .marginals = guess,
            .rewards = range,
            .features = features};
  }
  /// Sets the mean reward of the first action, and of all the others, in every context.
  void pay(double first, double others) {
    for (auto& row : rewards) std::ranges::fill(row, &row == rewards.data() ? first : others);
  }
  [[nodiscard]] double in_range(double reward) const {
    return range.low + reward * (range.high - range.low);
  }
};

/// What rounding in doubles may add to the tolerance, when they stand in for the judge.
inline constexpr double float_allowance = 1e-7;

/// How far from a boundary the steering stops.
inline double steering_distance(double tolerance) { return 1.01 * tolerance + 3 * float_allowance; }

}  // namespace banditcheck
