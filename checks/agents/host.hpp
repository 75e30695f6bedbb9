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

}  // namespace banditcheck
