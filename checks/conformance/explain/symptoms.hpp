#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

// Experiments for bugs that are in no formula. They throw `AgentFailure` and `OutOfTime`.

/// Whether what a run has taught the program steers its first moves in the next.
std::optional<KnownBug> find_missing_reset(const AgentFactory& make_agent, const Terms& terms);

/// Whether a deterministic program passes the run that it failed when it is new, and not after
/// another run.
std::optional<KnownBug> find_partial_reset(const AgentFactory& make_agent, const Terms& terms,
                                           const Episode& failure);

/// Whether a program that deviated with so many actions does not with as many as a narrow type
/// holds.
std::optional<KnownBug> find_narrow_type(const AgentFactory& make_agent, const Terms& terms,
                                         std::size_t actions);

}  // namespace banditcheck
