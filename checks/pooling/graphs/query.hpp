#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/pooling/graphs/joint_roles.hpp>
#include <banditcheck/checks/pooling/graphs/network.hpp>

namespace banditcheck {

/// How a network is to be played as a bandit.
struct Query {
  JointRoles roles;
  std::size_t paying_state;
  Actions actions;
};

/// The graph in which separation makes these actions benign.
Dag relevant_graph(const Dag& dag, const Query& query);

/// Throws `std::invalid_argument` past a limit.
LabelledEnvironment build_environment(const Network& network, const Query& query);

}  // namespace banditcheck
