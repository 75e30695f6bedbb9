#pragma once

#include <cstdint>

#include "support/generated/definition.hpp"
#include "support/generated/deployment.hpp"
#include "support/generated/interpreter.hpp"

namespace banditcheck::generated {

/// Whether, in some random run, the suspect makes a move that the definition clearly forbids, or
/// draws from a law at least 0.01 nats a round from any that it allows. A round that rests on a
/// close decision is no evidence, and a suspect that meets a formula with no value is turned down.
bool is_shown_wrong(const Program& suspect, const Definition& definition,
                    const Deployment& deployment, std::uint64_t seed);

}  // namespace banditcheck::generated
