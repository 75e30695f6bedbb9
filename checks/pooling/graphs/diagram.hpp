#pragma once

#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/reference/dag.hpp>
#include <map>
#include <optional>

namespace banditcheck {

/// A causal graph with names, and no numbers.
struct Diagram {
  static constexpr std::size_t most_variables = 2000;
  static constexpr std::size_t most_edges = 20'000;
  static constexpr std::size_t deepest_braces = 64;

  /// Its nodes past the named ones are the hidden common causes of `<->` edges.
  Dag dag;
  Strings names;
  /// Those that cannot be seen, hidden common causes included.
  Nodes latent = {};
  Nodes exposures = {};
  Nodes outcomes = {};
  /// What else the file calls a variable: its label, or its id where the label is its name.
  std::multimap<std::string, Node> aliases = {};
  /// What the user should know of how it was read.
  Strings notes = {};

  /// The variable of that name, or else the only one with that alias.
  [[nodiscard]] std::optional<Node> find(std::string_view name) const;
  /// Refuses an unknown name, and suggests the nearest.
  [[nodiscard]] Node node(std::string_view name) const;
  [[nodiscard]] Strings names_of(const Nodes& nodes) const;
  /// As "A -> B <-> C".
  [[nodiscard]] std::string path_text(const std::vector<Node>& path) const;
  /// Throws `std::invalid_argument` with the nodes of a cycle.
  void require_acyclic() const;
};

/// The position of `name`, or of the one name that differs from it only in letter case or
/// Unicode form.
std::optional<std::size_t> position_of(std::string_view name, const Strings& names);

/// Throws `std::invalid_argument` for a file that is packed, binary or in UTF-16.
void refuse_binary(std::string_view text);

}  // namespace banditcheck
