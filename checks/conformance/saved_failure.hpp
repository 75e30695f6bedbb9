#pragma once

#include <banditcheck/checks/conformance/runs/episode.hpp>

#include <string>

namespace banditcheck {

/// Writes runs with one setup as the trace STEM.csv and the environment STEM.json.
void save_runs(const std::vector<Episode>& runs, const std::string& stem, bool has_delays = false);

}  // namespace banditcheck
