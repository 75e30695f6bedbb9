#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

namespace banditcheck {

/// The time limit struck while an agent was thinking. The agent must not be used again.
class OutOfTime : public std::runtime_error {
 public:
  OutOfTime() : std::runtime_error("the time limit was reached") {}
};

RunSetup make_setup(const Table& guess, Count horizon);

/// The agent's next move. Throws `AgentFailure` if there is no such action.
Action checked_choice(Agent& agent, std::size_t actions);

}  // namespace banditcheck
