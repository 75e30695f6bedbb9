#pragma once

#include <banditcheck/checks/policies/enclosed_inputs.hpp>

namespace banditcheck {

/// How far `root` can be from the truth when a machine computes it in doubles, for any action, now
/// or within `rounds` more rounds of any moves. Infinite if no bound is known. Constants must be
/// loaded as the middles of their enclosures. docs/exactness.md gives the rules.
double rounding_bound(const EnclosedInputs& now, NodeId root, Count rounds);

}  // namespace banditcheck
