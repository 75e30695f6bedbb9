#pragma once

#include "support/generated/definition.hpp"
#include "support/generated/dice.hpp"

namespace banditcheck::generated {

/// A policy made of ordinary parts, whose formulas have a value in every round of any run.
Definition write_definition(Dice& dice);

}  // namespace banditcheck::generated
