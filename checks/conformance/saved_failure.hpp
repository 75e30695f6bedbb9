#pragma once

#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>

namespace banditcheck {

/// Writes runs with one setup as the trace STEM.csv and the environment STEM.json.
void save_runs(const std::vector<Episode>& runs, const std::string& stem);

/// Reads them back. Without `horizon`, each run's horizon is its length.
std::vector<Episode> load_runs(const std::string& trace_path, const std::string& environment,
                               std::optional<Count> horizon, const Terms& terms);

}  // namespace banditcheck
