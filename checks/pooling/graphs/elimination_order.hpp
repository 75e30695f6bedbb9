#pragma once

#include <banditcheck/reference/causal_model.hpp>

namespace banditcheck {

/// The number of joint states of `nodes`, which may be too large for an integer.
double joint_states(const CausalModel& model, const Nodes& nodes);

struct EliminationOrder {
  std::vector<Node> nodes;
  /// The entries of the largest table on the way, and of all of them.
  double largest_table = 0;
  double work = 0;
};

/// An order in which to sum out the ancestors of `wanted`: the cheapest that a few greedy rules
/// find. A rule is given up once it needs a table of more than `limit` entries.
EliminationOrder plan_elimination(const CausalModel& model, const Dag& dag, const Nodes& wanted,
                                  double limit);

}  // namespace banditcheck
