#pragma once

#include <cstddef>
#include <set>
#include <vector>

namespace banditcheck {

using Node = std::size_t;
using Nodes = std::set<Node>;

/// A directed graph on the nodes 0 … size − 1. All but `is_acyclic` assume that it has no cycle.
struct Dag {
  std::vector<std::vector<Node>> parents;

  [[nodiscard]] std::size_t size() const { return parents.size(); }
  /// `nodes` and every node with a directed path to one of them.
  [[nodiscard]] Nodes ancestors(Nodes nodes) const;
  [[nodiscard]] bool is_on_cycle(Node node) const;
  [[nodiscard]] bool is_acyclic() const;

  [[nodiscard]] Dag without_edges_into(Node node) const;
  [[nodiscard]] Dag without_edges_from(const Nodes& nodes) const;
};

}  // namespace banditcheck
