#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

/// What explains the runs seen, and further ones that tell its rivals apart. A deterministic
/// explanation must also survive the whole script of a search against it, on a fresh agent.
/// `diagnosis` is filled as far as the work gets. Throws `AgentFailure` and `OutOfTime`.
void diagnose_and_confirm(const AgentFactory& make_agent, const Terms& terms, Episodes seen,
                          bool deviates, Diagnosis& diagnosis);

}  // namespace banditcheck
