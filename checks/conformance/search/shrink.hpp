#pragma once

#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/search/episode.hpp>

namespace banditcheck {

/// A run within the domain, no longer than `failure`, in which the agent also deviates: with fewer
/// rounds, actions and contexts, a rounder horizon and plainer rewards, as far as a budget allows.
Episode shrink(Agent& agent, const Referee& referee, const Domain& domain, Episode failure);

}  // namespace banditcheck
