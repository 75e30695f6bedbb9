#pragma once

#include <banditcheck/checks/conformance/explain/sieve.hpp>
#include <banditcheck/checks/conformance/identify/identification.hpp>

namespace banditcheck {

/// Whichever of the sieves' nearest policies makes the moves less unlikely. Throws `OutOfTime`.
std::optional<Explanation> nearest_of(Sieve& exact, Sieve& chance, const Episodes& runs,
                                      const Terms& terms);

/// Where runs that have been played already leave the policy, if they do. Throws `OutOfTime`.
std::optional<Judgement> judgement_on(const Episodes& runs, const Terms& terms);

}  // namespace banditcheck
