#pragma once

#include <banditcheck/checks/pooling/graphs/joint_roles.hpp>
#include <banditcheck/checks/system/deadline.hpp>
#include <banditcheck/reference/separation.hpp>

#include <optional>

namespace banditcheck {

/// A shortest path from A to Y that Z leaves open, if there is one.
std::optional<std::vector<Node>> find_open_path(const Dag& dag, const JointRoles& roles);

struct Separators {
  std::vector<Nodes> sets;
  bool is_complete;
};

/// The sets that d-separate `second` from all of `first`, and have no smaller subset that does.
/// None holds a `latent` node. It stops once it has more than `most`, or at the deadline, but never
/// before the first set: so it gives none only if there are none.
Separators minimal_separators(const Dag& dag, const Nodes& first, Node second, std::size_t most,
                              const Nodes& latent = {}, const Deadline& deadline = {});

}  // namespace banditcheck
