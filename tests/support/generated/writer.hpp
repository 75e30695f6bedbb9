#pragma once

#include "support/generated/definition.hpp"
#include "support/generated/deployment.hpp"
#include "support/generated/dice.hpp"

namespace banditcheck::generated {

/// A policy made of ordinary parts, whose formulas have a value in every round of any run.
Definition write_definition(Dice& dice);

struct DeployedPolicy {
  Definition definition;
  Deployment deployment;
};

/// The same, with at least one of what deployed bandits add: regressions, a window, late feedback,
/// other rewards, state for the run or for contexts, and further functions and draws.
DeployedPolicy write_deployed_policy(Dice& dice);

}  // namespace banditcheck::generated
