#pragma once

#include <banditcheck/reference/dag.hpp>

namespace banditcheck {

/// As `Roles`, where an action sets one variable or several together.
struct JointRoles {
  Nodes action;
  Nodes context;
  Node reward;
};

/// The graph once those variables are set.
inline Dag after_setting(const Nodes& nodes, Dag dag) {
  for (const Node node : nodes) dag.parents[node].clear();
  return dag;
}

}  // namespace banditcheck
