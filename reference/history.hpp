#pragma once

#include <banditcheck/reference/environment.hpp>

#include <algorithm>
#include <vector>

namespace banditcheck {

/// What has been seen of one action or one context.
struct Tally {
  Count count = 0;
  Rational sum;

  /// N = max(1, n), which gives an unseen action the index √L, not infinity.
  [[nodiscard]] Count divisor() const { return std::max<Count>(1, count); }
  [[nodiscard]] Rational mean() const { return sum / divisor(); }
};

/// All that a policy remembers of the rounds so far.
struct History {
  History(std::size_t action_count, std::size_t context_count)
      : actions(action_count),
        contexts(context_count),
        visits(action_count, std::vector<Count>(context_count)) {}

  /// Throws `std::invalid_argument` if the action, the context or the reward is out of range.
  void record(Action action, Context context, const Rational& reward, Count times = 1);
  /// How often each action gave each context, as a share of its pulls. All must have been played.
  [[nodiscard]] Table frequencies() const;

  Count rounds = 0;
  std::vector<Tally> actions;
  std::vector<Tally> contexts;
  std::vector<std::vector<Count>> visits;
};

}  // namespace banditcheck
