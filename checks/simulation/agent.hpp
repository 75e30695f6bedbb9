#pragma once

#include <banditcheck/reference/environment.hpp>

#include <cstdint>
#include <functional>
#include <memory>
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

/// A policy seen from outside, such as a user's program. Each `choose` but a run's last is
/// followed by an `observe`; a run may finish long before its horizon.
class Agent {
 public:
  virtual ~Agent() = default;
  virtual void start(const RunSetup& setup) = 0;
  virtual Action choose() = 0;
  virtual void observe(Action action, Context context, double reward) = 0;
  virtual void finish() {}
};

using AgentFactory = std::function<std::unique_ptr<Agent>()>;

/// The agent crashed, hung or talked nonsense.
class AgentFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace banditcheck
