#pragma once

#include <banditcheck/reference/policy_spec.hpp>

#include <cstddef>
#include <vector>

namespace banditcheck {

/// The distinct rows of a guess, as doubles. Actions with equal rows share one pooled index.
struct GuessGroups {
  GuessGroups(const PolicySpec& policy, const Table& guess);

  [[nodiscard]] std::size_t size() const { return lowest_action.size(); }
  [[nodiscard]] double weight(std::size_t group, Context context) const {
    return weights[context * size() + group];
  }

  /// By group, in rising order.
  std::vector<Action> lowest_action;
  /// By action.
  std::vector<std::size_t> group_of;
  /// By context and then by group, since a round changes one context of every group.
  std::vector<double> weights;
  /// By group: the contexts whose weight is not exactly 0.
  std::vector<std::vector<Context>> support;
  /// By group: ζ, for `c-ucb-2` only.
  std::vector<double> imbalance;
  /// No group's pooled width exceeds this multiple of the shared factor.
  double widest = 1;
};

}  // namespace banditcheck
