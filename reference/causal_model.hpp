#pragma once

#include <banditcheck/reference/environment.hpp>
#include <banditcheck/reference/separation.hpp>

namespace banditcheck {

/// A state for every node.
using Assignment = std::vector<std::size_t>;

/// A graph with a conditional law for each node.
struct CausalModel {
  Dag dag;
  /// By node: one row for each joint state of its parents, the last parent changing fastest, and
  /// one column for each of its own states.
  std::vector<Table> tables;

  [[nodiscard]] std::size_t states(Node node) const { return tables[node].front().size(); }

  /// The number of the joint state of `nodes`, the last changing fastest.
  template <class NodeList>
  [[nodiscard]] std::size_t joint_state(const NodeList& nodes, const Assignment& assignment) const {
    std::size_t number = 0;
    for (const Node node : nodes) number = number * states(node) + assignment[node];
    return number;
  }
  /// Moves `nodes` to their next joint state. Returns false on coming back to the first.
  [[nodiscard]] bool advance(const std::vector<Node>& nodes, Assignment& assignment) const;
};

/// By action, context and state of Y: the chance of that context and state.
using OutcomeLaws = std::vector<Table>;

/// Sums over every assignment. Action a sets A to its state a, and a context is a joint state of Z.
OutcomeLaws outcome_laws(const CausalModel& model, const Roles& roles, Actions actions);

/// The environment in which each state of Y pays `payoffs[state]`.
Environment environment_of(const OutcomeLaws& laws, const Row& payoffs);

}  // namespace banditcheck
