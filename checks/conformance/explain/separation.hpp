#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

namespace banditcheck {

/// A few scenarios that are worth a program's time: those whose rehearsals set the leader apart
/// from its rivals, and for a deterministic one, near-ties that test its numbers. Other `number`s
/// give others. Throws `OutOfTime`.
std::vector<Scenario> telling_scenarios(const Explanation& leader, const Diagnosis& rivals,
                                        const Terms& terms, std::uint64_t number);

}  // namespace banditcheck
