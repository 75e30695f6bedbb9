#pragma once

#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/checks/system/deadline.hpp>
#include <optional>

namespace banditcheck {

/// Makes agents that speak the line protocol with the process that started this one, over a socket
/// that it passed down. That is how Python code is judged in its own process. They share the
/// socket, so only one may play at a time. The host cannot be interrupted, so a reply that takes
/// longer than `timeout` fails only once it has come.
AgentFactory host_factory(int socket, std::optional<double> timeout, const Deadline& deadline);

/// No copy of a process could play, as when the policy needs threads, which a fork lacks.
class CopyFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Makes agents that each play in a new copy from the `ForkServer` that takes these requests. They
/// throw `CopyFailure` if it dies, or takes longer than `timeout` over a reply.
AgentFactory copy_factory(int requests, double timeout, const Deadline& deadline);

/// The other end of such an agent: plays `agent` over the socket, until that is closed.
void serve_agent(Agent& agent, int socket);

}  // namespace banditcheck
