#pragma once

#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/reference/policy_spec.hpp>

#include <string>
#include <variant>

namespace banditcheck {

/// A policy to measure: a deterministic one, which the fast simulator plays, or any agent.
struct Contender {  // NOLINT(bugprone-exception-escape): std::variant's move does not throw.
  std::string name;
  std::variant<PolicySpec, AgentFactory> player;
  /// Whether each agent is a process of its own, so that a new one can remember nothing.
  bool is_program = false;
};

/// Reads `NAME[:option=value,…]` for any shipped policy. Throws `std::invalid_argument`.
Contender parse_contender(std::string_view text);

}  // namespace banditcheck
