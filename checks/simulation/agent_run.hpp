#pragma once

#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/checks/simulation/outcome_source.hpp>
#include <banditcheck/checks/simulation/run.hpp>

namespace banditcheck {

/// Plays one run round by round.
Run play(Agent& agent, const RunSetup& setup, const OutcomeTable& table, OutcomeSource& source,
         const RunLimits& limits = {}, const Lateness& lateness = {});

}  // namespace banditcheck
