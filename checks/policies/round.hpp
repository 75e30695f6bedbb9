#pragma once

#include <banditcheck/checks/policies/lateness.hpp>
#include <banditcheck/checks/simulation/agent.hpp>

#include <memory>

namespace banditcheck {

using SharedFeatures = std::shared_ptr<const FeatureRows>;

/// A move and its outcome.
struct Round {
  Action action;
  Context context;
  double reward;
  /// So many further moves are made before the outcome comes.
  Count delay = 0;
  /// Those shown before the move, if the policy is given any.
  SharedFeatures features = {};
};

}  // namespace banditcheck
