#pragma once

#include <banditcheck/checks/pooling/graphs/diagram.hpp>
#include <map>
#include <utility>

namespace banditcheck {

/// The attributes that bear on a graph's meaning, in lower case.
using Attributes = std::map<std::string, std::string>;

/// Gives meaning to the statements of a diagram. Refusals name the nodes.
class DiagramBuilder {
 public:
  /// Whether an attribute is one to keep. Positions, colours and the like are not.
  static bool has_meaning(const std::string& key);

  /// A node is given the `defaults` only when it is first named.
  Node node(const std::string& name, const Attributes& defaults);
  void mark(Node node, const Attributes& attributes);
  void join(Node left, const std::string& arrow, Node right, const Attributes& attributes);
  Diagram finish();

 private:
  Diagram diagram_;
  std::map<std::string, Node> by_name_;
  std::vector<Nodes> parents_;
  std::set<std::pair<Node, Node>> confounded_;
  std::size_t edges_ = 0;
  std::size_t invisible_edges_ = 0;
};

}  // namespace banditcheck
