#pragma once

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
  bool binary_rewards = false;
};

}  // namespace banditcheck
