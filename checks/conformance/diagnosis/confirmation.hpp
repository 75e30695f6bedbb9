#pragma once

#include <banditcheck/checks/conformance/diagnosis/diagnosis.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

namespace banditcheck {

/// Diagnoses the runs seen, and keeps only explanations that then survive a full search of their
/// own, each on a fresh agent. What those searches show narrows each fitted scale.
/// Throws `AgentFailure` and `OutOfTime`.
Diagnosis diagnose_and_confirm(const AgentFactory& make_agent, const Referee& referee,
                               const Domain& domain, std::vector<Episode> seen, bool deviates);

}  // namespace banditcheck
