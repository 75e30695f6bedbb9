#pragma once

#include <banditcheck/checks/policies/reward_range.hpp>
#include <banditcheck/reference/rational.hpp>

namespace banditcheck {

/// From `low` to `high`, both included.
struct Range {
  Count low;
  Count high;
};

/// The inputs that an implementation accepts.
struct Domain {
  Range actions{1, 40};
  Range contexts{1, 12};
  Range horizon{1, 10'000'000};
  /// Whether only the two ends of `rewards` come up.
  bool binary_rewards = false;
  RewardRange rewards = {};
  /// How many each action has, for a policy that is given features.
  Range features{1, 6};
};

}  // namespace banditcheck
