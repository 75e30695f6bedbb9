#pragma once

#include <optional>
#include <string>

#include "support/generated/definition.hpp"
#include "support/generated/deployment.hpp"
#include "support/generated/dice.hpp"
#include "support/generated/fault.hpp"

namespace banditcheck::generated {

/// A copy of a policy with one mistake, either in its definition or in the code around it.
struct Slip {
  std::string words;
  Definition definition;
  Fault fault = Fault::kNone;
};

/// Nothing if the kind of slip that was drawn has no place in this definition. A slip may well
/// change no move.
std::optional<Slip> draw_slip(const Definition& definition, Dice& dice);

/// The same, but mostly in what deployed bandits add.
std::optional<Slip> draw_deployed_slip(const Definition& definition, const Deployment& deployment,
                                       Dice& dice);

}  // namespace banditcheck::generated
