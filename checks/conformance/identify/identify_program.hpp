#pragma once

#include <banditcheck/checks/conformance/identify/identification.hpp>

namespace banditcheck {

/// Which policy a program is. The terms' policy only holds the lateness, and their `least_features`
/// says whether it takes any.
Identification identify(const AgentFactory& make_agent, const Terms& terms);

}  // namespace banditcheck
