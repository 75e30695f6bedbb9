#pragma once

#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>

namespace banditcheck {

/// Reads what `save_runs` wrote. Without `horizon`, each run's horizon is its length.
std::vector<Episode> load_runs(const std::string& trace_path, const std::string& environment,
                               std::optional<Count> horizon, const Terms& terms);

}  // namespace banditcheck
