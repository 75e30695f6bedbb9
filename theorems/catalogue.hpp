#pragma once

#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {

/// Every claim that `verify` checks, in the paper's order.
Claims all_claims();

}  // namespace banditcheck
