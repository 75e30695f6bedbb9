#pragma once

#include <banditcheck/checks/conformance/witness.hpp>

namespace banditcheck {

/// Searches for a deviation, and confirms and explains one that it finds.
Conformance conform(const AgentFactory& make_agent, const Terms& terms,
                    const Announcer& announce = {});

/// Gives one fresh agent the outcomes of these runs, and judges its moves. Explanations of a
/// deviation are confirmed within the terms' domain.
Judgement conform_again(const AgentFactory& make_agent, const Terms& terms,
                        const std::vector<Episode>& runs, const Announcer& announce = {});

/// The same, quickly, and with nothing explained. A randomised policy gets no mutants, and passes
/// whatever no bettor beats.
Judgement conform_on(const AgentFactory& make_agent, const Terms& terms,
                     const std::vector<Episode>& runs);

/// The narrowest domain that holds these runs, which have one setup.
Domain domain_of(const std::vector<Episode>& runs);

}  // namespace banditcheck
