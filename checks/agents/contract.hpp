#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

namespace banditcheck {

/// The time limit struck while an agent was thinking. The agent must not be used again.
class OutOfTime : public std::runtime_error {
 public:
  OutOfTime() : std::runtime_error("the time limit was reached") {}
};

RunSetup make_setup(const Table& guess, Count horizon);
/// Throws `std::invalid_argument` if it is empty, or past the limits.
void require_valid(RewardRange rewards);

/// The very numbers that the setup holds.
Table exact_guess(const RunSetup& setup);

[[noreturn]] void refuse_choice(Action action, std::size_t actions);

/// The agent's next move. Throws `AgentFailure` if there is no such action.
inline Action checked_choice(Agent& agent, std::size_t actions) {
  const Action action = agent.choose();
  if (action >= actions) refuse_choice(action, actions);
  return action;
}

/// An agent that can still break down after its last run, as a process can.
class Dismissible {
 public:
  virtual ~Dismissible() = default;
  /// Throws `AgentFailure` if it ends badly.
  virtual void dismiss() = 0;
};

/// Call after an agent's last run, before any verdict in its favour.
void dismiss(Agent& agent);

}  // namespace banditcheck
