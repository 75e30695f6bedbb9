#pragma once

#include <banditcheck/checks/pooling/graphs/diagram.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/reference/causal_model.hpp>

namespace banditcheck {

/// A causal model with names.
struct Network {
  static constexpr std::size_t most_variables = Diagram::most_variables;

  CausalModel model;
  Strings names;
  std::vector<Strings> states;
  /// Table rows that were rescaled to sum to 1.
  Count rescaled_rows = 0;

  [[nodiscard]] Diagram diagram() const { return {model.dag, names}; }

  // These refuse an unknown name, and suggest the nearest.
  [[nodiscard]] Node node(std::string_view name) const;
  [[nodiscard]] std::size_t state(Node node, std::string_view name) const;
  /// As "smoke=yes".
  [[nodiscard]] std::string setting(Node node, std::size_t state) const {
    return names[node] + "=" + states[node][state];
  }
};

/// Reads a Bayesian network in BIF. Throws `std::invalid_argument` with the line and the cause.
Network parse_bif(std::string_view text);

}  // namespace banditcheck
