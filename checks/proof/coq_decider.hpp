#pragma once

#include <banditcheck/checks/experiments/effort.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>
#include <banditcheck/theorems/coq_claims.hpp>

namespace banditcheck {

/// Compiles and rechecks the proofs of these claims and the refutations of their controls. With a
/// `folder`, its files take the place of those that ship. A claim is `proved` only if its
/// statements, and the definitions behind them, are still those.
std::vector<CheckedClaim> check_in_coq(const std::vector<CoqClaim>& claims,
                                       const std::optional<std::string>& folder,
                                       const Effort& effort);

}  // namespace banditcheck
