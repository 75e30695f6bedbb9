#pragma once

#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/judging/coverage.hpp>

namespace banditcheck {

/// The branches that provably no judged move within the domain can show. Any doubt leaves a
/// branch in. docs/conformance.md gives the arguments.
Branches ruled_out(const PolicySpec& policy, const Domain& domain, const Leniency& leniency);

/// The number of actions with which this exploration step lasts longest, at the longest horizon.
std::size_t slowest_to_explore(const PolicySpec& policy, const Domain& domain, Phase step);

}  // namespace banditcheck
