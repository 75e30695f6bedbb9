#pragma once

#include <banditcheck/checks/simulation/agent.hpp>
#include <string>

namespace banditcheck {

/// The catalogue's deterministic policies in plain doubles, written without its formulas or its
/// engine. Ties go to the last action, or at random if the quirk is "random ties". Other quirks are
/// bugs.
AgentFactory standard_policy(const std::string& name, const std::string& quirk = "");

}  // namespace banditcheck
