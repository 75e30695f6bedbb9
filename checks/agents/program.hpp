#pragma once

#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/checks/system/deadline.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

/// Makes agents that each start `command` and speak the line protocol with it, waiting `timeout`
/// seconds for each reply. They throw `AgentFailure`, with the tail of the program's stderr, and
/// `OutOfTime` at the deadline.
AgentFactory program_factory(const Strings& command, double timeout, const Deadline& deadline);

}  // namespace banditcheck
