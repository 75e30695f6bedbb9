#pragma once

#include <banditcheck/reference/environment.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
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

/// A policy seen from outside, such as a user's program. Each `choose` but a run's last is
/// followed by an `observe`; a run may finish long before its horizon.
class Agent {
 public:
  virtual ~Agent() = default;
  virtual void start(const RunSetup& setup) = 0;
  virtual Action choose() = 0;
  virtual void observe(Action action, Context context, double reward) = 0;
  virtual void finish() {}
  /// Asked just after `choose`, and only when the agent is judged against a randomised policy.
  virtual StatedChances stated_chances() { return {}; }
};

using AgentFactory = std::function<std::unique_ptr<Agent>()>;

/// The agent crashed, hung or talked nonsense.
class AgentFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace banditcheck
