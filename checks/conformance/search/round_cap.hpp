#pragma once

#include <banditcheck/checks/agents/contract.hpp>

namespace banditcheck {

/// The program has been asked for as many moves as it may be. Like the time limit, that ends all
/// play.
class OutOfRounds : public OutOfTime {};

/// Agents that make so many moves between them, and then throw `OutOfRounds`.
AgentFactory with_round_cap(AgentFactory make_agent, Count most_rounds);

}  // namespace banditcheck
