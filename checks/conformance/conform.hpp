#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

namespace banditcheck {

struct Conformance {
  Judgement judgement;
  /// After a deviation: runs with one setup that make a fresh agent deviate, if any were found,
  /// and otherwise the run in which it did.
  std::vector<Episode> witness = {};
};

/// Searches for a deviation, and shrinks and diagnoses one that it finds.
Conformance conform(const AgentFactory& make_agent, const Referee& referee, const Domain& domain);
/// Gives one fresh agent the outcomes of these runs, and judges its moves. Explanations of a
/// deviation are confirmed within `domain`. Without one, none is looked for.
Conformance conform_on(const AgentFactory& make_agent, const Referee& referee,
                       const std::vector<Episode>& runs, const std::optional<Domain>& domain);

/// The narrowest domain that holds these runs, which have one setup.
Domain domain_of(const std::vector<Episode>& runs);

}  // namespace banditcheck
