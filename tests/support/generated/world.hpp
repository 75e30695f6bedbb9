#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "support/generated/circuit.hpp"
#include "support/generated/deployment.hpp"
#include "support/generated/dice.hpp"

namespace banditcheck::generated {

/// A random environment. Of the policy that plays in it, it knows only what it must be shown.
class World {
 public:
  World(std::uint64_t seed, std::size_t actions, std::size_t rounds, const Circuit& circuit,
        const Deployment& deployment);

  [[nodiscard]] const RunSetup& setup() const { return setup_; }
  /// Those of the next round. They are empty unless the policy is given some.
  const FeatureRows& deal_features();
  /// Returns the outcomes that come after this move. Their features last as long as the world.
  std::vector<Lesson> play(Action action);

 private:
  std::vector<double> draw_marginal();
  double draw_unit_reward(Action action, Context context);

  Dice dice_;
  RunSetup setup_;
  std::vector<std::vector<double>> marginals_;
  /// By action and then by context.
  std::vector<std::vector<double>> means_;
  /// The percentage of rewards that are 0 or 1.
  std::size_t binary_share_ = 0;
  std::optional<Range> delay_;
  std::size_t rows_ = 0;
  /// By round.
  std::deque<FeatureRows> dealt_;
  /// By the round after which they come.
  std::map<Count, std::vector<Lesson>> on_their_way_;
};

}  // namespace banditcheck::generated
