#pragma once

#include <banditcheck/checks/formula/graph.hpp>

#include <functional>

namespace banditcheck {

/// Knows which rows nothing reads once a group of instructions has run, so that they need not be
/// kept up. Only inputs and arithmetic can be such *fleeting* nodes, since `Ties` reads the
/// intervals of all others.
class FleetingNodes {
 public:
  /// `roots` are what a run reads itself. The graph must outlive it.
  FleetingNodes(const Graph& graph, const std::vector<NodeId>& roots);

  /// Whether it is fleeting, given which nodes are computed along with it.
  [[nodiscard]] bool includes(NodeId id, const std::function<bool(NodeId)>& is_in_group) const;

 private:
  const Graph& graph_;
  /// By node.
  std::vector<std::vector<NodeId>> readers_;
  std::vector<bool> is_root_;
};

}  // namespace banditcheck
