#pragma once

#include <banditcheck/reference/separation.hpp>

#include <optional>

namespace banditcheck {

/// A shortest path from A to Y that Z leaves open, if there is one.
std::optional<std::vector<Node>> find_open_path(const Dag& dag, const Roles& roles);

/// The sets that d-separate two nodes and have no smaller subset that does. None holds a `latent`
/// node. It stops once it has more than `most`.
std::vector<Nodes> minimal_separators(const Dag& dag, Node first, Node second, std::size_t most,
                                      const Nodes& latent = {});

}  // namespace banditcheck
