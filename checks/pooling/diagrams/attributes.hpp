#pragma once

#include <map>
#include <optional>
#include <string>

namespace banditcheck {

/// Those attributes of a node or an edge that bear on the graph's meaning. Positions, colours and
/// the like are dropped. As in Graphviz, an empty value is one that is not set.
using Attributes = std::map<std::string, std::string>;

/// One attribute, as it was typed.
struct Attribute {
  std::string key;
  /// Absent in `[latent]`.
  std::optional<std::string> value;
  /// DAGitty reads a mark whatever its value, and knows nothing of how Graphviz draws an edge.
  bool is_dagitty = false;
};

// These two refuse a key or a value that was surely meant to say something, but says nothing.
void add_to_node(Attributes& known, const Attribute& given);
void add_to_edge(Attributes& known, const Attribute& given);

std::string value_of(const Attributes& attributes, const std::string& key);
/// `own`, and those of `defaults` that it lacks.
Attributes with_defaults(Attributes own, const Attributes& defaults);

/// Whether a node is "latent", "selected", an "exposure" or an "outcome", in any spelling.
bool has_mark(const Attributes& attributes, std::string_view mark);

}  // namespace banditcheck
