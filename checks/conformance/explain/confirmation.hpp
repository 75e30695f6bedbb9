#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>
#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>

namespace banditcheck {

/// Diagnoses the runs seen, and keeps only explanations that then survive the whole script of a
/// search against them, each on a fresh agent. What those runs show narrows each fitted number.
/// Throws `AgentFailure` and `OutOfTime`.
Diagnosis diagnose_and_confirm(const AgentFactory& make_agent, const Terms& terms,
                               std::vector<Episode> seen, bool deviates);

}  // namespace banditcheck
