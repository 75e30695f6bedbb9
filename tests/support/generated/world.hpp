#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <cstdint>
#include <vector>

#include "support/generated/dice.hpp"

namespace banditcheck::generated {

/// A random environment. It knows nothing of the policy that plays in it.
class World {
 public:
  struct Outcome {
    Context context;
    double reward;
  };

  World(std::uint64_t seed, std::size_t actions, std::size_t rounds);

  [[nodiscard]] const RunSetup& setup() const { return setup_; }
  Outcome play(Action action);

 private:
  std::vector<double> draw_marginal();

  Dice dice_;
  RunSetup setup_;
  std::vector<std::vector<double>> marginals_;
  /// By action and then by context.
  std::vector<std::vector<double>> means_;
  /// The percentage of rewards that are 0 or 1.
  std::size_t binary_share_ = 0;
};

}  // namespace banditcheck::generated
