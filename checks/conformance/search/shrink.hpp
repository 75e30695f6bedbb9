#pragma once

#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>

namespace banditcheck {

/// A run within the domain, no longer than `failure`, in which the agent also deviates: with fewer
/// rounds, actions and contexts, a rounder horizon and plainer rewards, as far as a budget allows.
Episode shrink(Agent& agent, const Terms& terms, Episode failure);

}  // namespace banditcheck
