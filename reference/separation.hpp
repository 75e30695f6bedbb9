#pragma once

#include <banditcheck/reference/dag.hpp>

namespace banditcheck {

/// Which nodes are A, Z and Y. No node has two roles, and Z may be empty.
struct Roles {
  Node action;
  Nodes context;
  Node reward;
};

/// The hard interventions on A, and perhaps "do nothing" as a last action.
enum class Actions : bool { hard, with_observation };

/// The neighbours of each of `nodes`, which must hold their own ancestors, once the parents of
/// each are joined and directions are dropped.
std::vector<Nodes> moral_graph(const Dag& dag, const Nodes& nodes);
/// The nodes that `from` reaches in an undirected graph without entering `blocked`.
Nodes reachable(const std::vector<Nodes>& neighbours, Nodes from, const Nodes& blocked);

/// d-separation of three disjoint sets, as separation in the moral graph of their ancestors.
bool d_separates(const Dag& dag, const Nodes& given, const Nodes& first, const Nodes& second);

/// Z d-separates Y from A.
bool is_separated(const Dag& dag, const Roles& roles);
/// The same, once the edges into A are cut.
bool is_separated_after_intervention(const Dag& dag, const Roles& roles);

/// Every directed path from A to Y goes through Z.
bool intercepts_directed_paths(const Dag& dag, const Roles& roles);
/// That, and no back-door path from A to Z is open, and A blocks those from Z to Y.
bool meets_front_door(const Dag& dag, const Roles& roles);

}  // namespace banditcheck
