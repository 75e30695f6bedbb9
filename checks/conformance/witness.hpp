#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

namespace banditcheck {

struct Conformance {
  Judgement judgement;
  /// After a deviation: runs with one setup that make a fresh agent deviate, if any were found. For
  /// a deterministic policy, it is otherwise the run in which it did.
  std::vector<Episode> witness = {};
  /// All that the search played, unless the terms explain.
  std::vector<Episode> runs = {};
};

// These throw `AgentFailure` and `OutOfTime`.

/// For a deterministic policy, whose witness holds the run that failed. Shrinks that.
void shrink_witness(const AgentFactory& make_agent, const Terms& terms, Conformance& found);

/// For a randomised policy. Gives a fresh agent and a fresh judge each scenario in turn, as often
/// as it takes. If it deviates again, those runs become the witness, and what they show is
/// reported.
bool confirm_on_fresh_runs(const AgentFactory& make_agent, std::span<const Scenario> scenarios,
                           std::span<const Mutant> mutants, const Terms& terms, Conformance& found);

}  // namespace banditcheck
