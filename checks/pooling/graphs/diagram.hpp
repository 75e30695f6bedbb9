#pragma once

#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/reference/dag.hpp>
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
  /// What the user should know of how it was read.
  Strings notes = {};

  /// Refuses an unknown name, and suggests the nearest.
  [[nodiscard]] Node node(std::string_view name) const;
  [[nodiscard]] Strings names_of(const Nodes& nodes) const;
  /// As "A -> B <-> C".
  [[nodiscard]] std::string path_text(const std::vector<Node>& path) const;
  /// Throws `std::invalid_argument` with the nodes of a cycle.
  void require_acyclic() const;
};

/// The position of `name`, or of the one name that differs from it only in letter case.
std::optional<std::size_t> position_of(std::string_view name, const Strings& names);

/// Whether the text is meant as DAGitty's or as DOT, however faulty.
bool is_diagram(std::string_view text);

/// Reads either. Throws `std::invalid_argument` with the line and the cause.
Diagram parse_diagram(std::string_view text);

}  // namespace banditcheck
