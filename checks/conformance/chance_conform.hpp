#pragma once

#include <banditcheck/checks/conformance/conform.hpp>

namespace banditcheck {

/// `conform` for a randomised policy. The witness is the runs that confirmed a deviation.
Conformance conform_by_betting(const AgentFactory& make_agent, const Referee& referee,
                               const Domain& domain);

/// `conform_on` for a randomised policy. Without mutants, it passes whatever no bettor beats.
Judgement replay_by_betting(const AgentFactory& make_agent, const Referee& referee,
                            const std::vector<Episode>& runs, bool has_mutants);

}  // namespace banditcheck
