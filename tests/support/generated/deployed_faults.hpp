#pragma once

#include <optional>

#include "support/generated/definition.hpp"
#include "support/generated/deployment.hpp"
#include "support/generated/dice.hpp"
#include "support/generated/slips.hpp"

namespace banditcheck::generated {

/// A bug of code that keeps regressions or windows, learns late, or meets rewards outside [0, 1].
/// Nothing if none has a place here.
std::optional<Slip> plant_deployed_fault(const Definition& definition, const Deployment& deployment,
                                         Dice& dice);

}  // namespace banditcheck::generated
