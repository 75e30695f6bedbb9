#pragma once

#include <banditcheck/checks/conformance/search/planner.hpp>

#include <functional>

namespace banditcheck {

/// Told of each scenario, and whether it is one that random ones would seldom be like. Returns
/// whether to go on.
using ScenarioVisitor = std::function<bool(const Scenario&, bool is_special)>;

/// Goes through what every program is given, smallest runs first. Throws `OutOfTime`.
void for_each_scripted(const Terms& terms, const ScenarioVisitor& visit);

/// How many rounds a scenario is given, in whole runs. Bets need many.
Count rounds_due(const Scenario& scenario, const CompiledPolicy& policy);

/// One of the script's kinds of scenario, with up to about so many rounds.
Scenario like_scripted(Planner& planner, const std::vector<Site>& sites, double rounds,
                       Random& random);

}  // namespace banditcheck
