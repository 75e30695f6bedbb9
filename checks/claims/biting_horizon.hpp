#pragma once

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {

/// Whether the statement applies there, with a finite bound that excludes something.
bool bites(const RegretStatement& statement, const Situation& situation);

/// The first horizon past the case's at which the statement bites, found by doubling and halving.
std::optional<Count> first_biting_horizon(const RegretStatement& statement, const Case& on,
                                          EnvironmentLoader& loader);

/// What a verdict would cost there, from one short trial run.
std::string describe_cost(const Contender& contender, const Environment& environment, Count horizon,
                          Effort effort);

}  // namespace banditcheck
