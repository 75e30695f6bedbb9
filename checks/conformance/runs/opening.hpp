#pragma once

#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/log.hpp>

namespace banditcheck {

/// The log's first rounds, which is all that numbers are fitted to.
std::vector<Episode> opening_of(const Log& log);

/// The runs must outlive it. The latest come first, since they rule out most.
Log log_of(const std::vector<Episode>& episodes);

}  // namespace banditcheck
