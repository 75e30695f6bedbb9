#pragma once

#include <banditcheck/checks/policies/reward_range.hpp>
#include <banditcheck/reference/environment.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

namespace banditcheck {

/// What a policy is told before a run.
struct RunSetup {
  std::size_t actions = 0;
  std::size_t contexts = 0;
  Count horizon = 0;
  /// The guess: one row for each action.
  std::vector<std::vector<double>> marginals = {};
  std::uint32_t seed = 0;
  RewardRange rewards = {};
  /// How many each action is given before each move.
  std::size_t features = 0;
  /// Whether moves and outcomes are told apart, as they are with features or delays.
  bool is_split = false;
};

/// The features of one round.
struct FeatureRows {
  /// Of one row.
  std::size_t size = 0;
  /// A row for each action, or just one that they all share.
  std::vector<double> values = {};

  [[nodiscard]] std::span<const double> of(Action action) const {
    return std::span(values).subspan(values.size() == size ? 0 : action * size, size);
  }
};

/// The outcome of one move, which need not be the latest.
struct Lesson {
  /// Of the move, from 1.
  Count round;
  Action action;
  Context context;
  double reward;
  /// Those that its action had.
  std::span<const double> features = {};
};

/// The chances with which a randomised policy says that it drew its last move. Either may be
/// absent.
struct StatedChances {
  std::optional<double> of_move = {};
  /// By action.
  std::vector<double> of_each = {};

  [[nodiscard]] std::optional<double> of(Action move) const {
    return of_move || move >= of_each.size() ? of_move : of_each[move];
  }
};

/// A policy seen from outside, such as a user's program. After each `choose` but a run's last, it
/// is told the outcomes that have come. A run may finish long before its horizon.
class Agent {
 public:
  virtual ~Agent() = default;
  virtual void start(const RunSetup& setup) = 0;
  virtual Action choose() = 0;
  virtual void observe(Action action, Context context, double reward) = 0;
  virtual void finish() {}
  /// Asked just after `choose`, and only when the agent is judged against a randomised policy.
  virtual StatedChances stated_chances() { return {}; }
  /// Called before each `choose`, if the run has features.
  virtual void show(const FeatureRows& /*features*/) {}
  /// How every outcome is told. An agent that needs its round or its features overrides this.
  virtual void learn(const Lesson& lesson) {
    observe(lesson.action, lesson.context, lesson.reward);
  }
};

using AgentFactory = std::function<std::unique_ptr<Agent>()>;

/// The agent crashed, hung or talked nonsense.
class AgentFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace banditcheck
