#pragma once

#include <banditcheck/checks/conformance/runs/terms.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

/// The terms' domain, less fractional rewards and the fewest actions if the program breaks down on
/// those. Each such finding is added to the `notes`. Throws `AgentFailure` if it cannot play at
/// all, and `OutOfTime`.
Domain accepted_domain(const AgentFactory& make_agent, const Terms& terms, Strings& notes);

/// Whether it ever leaves its first action. With equal rows of features, a shared regression does
/// not.
bool changes_its_move(const AgentFactory& make_agent, const Terms& terms);

}  // namespace banditcheck
