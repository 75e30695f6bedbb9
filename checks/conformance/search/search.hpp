#pragma once

#include <banditcheck/checks/conformance/judge/judge.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

namespace banditcheck {

/// How play with an agent ended, if not as planned.
struct Ending {
  /// How the agent crashed, hung or talked nonsense.
  std::optional<std::string> breakdown = {};
  bool ran_out_of_time = false;
  bool ran_out_of_rounds = false;

  [[nodiscard]] bool is_early() const { return breakdown || ran_out_of_time || ran_out_of_rounds; }
};

Ending guarded(const std::function<void()>& play);

struct SearchResult {
  /// In the order played. Only the last can have a deviation.
  std::vector<Episode> episodes = {};
  Ending ending = {};
  /// The scenarios that spoke most against the definition, best first.
  std::vector<Scenario> most_telling = {};
  // The rest are known only after a search that found nothing, and ran to its end or to its cap on
  // rounds.
  std::optional<BranchLists> branches = {};
  std::optional<MutantTally> mutants = {};
  /// What would reach each missing branch.
  Strings advice = {};
  /// Whether no move at all was found to be wrong on this domain.
  bool allows_anything = false;
};

/// Throws `std::invalid_argument` if the domain is empty, too large, or too small for the policy.
void require_valid(const Terms& terms);

/// Plays the script with one agent, then runs that reach the missing branches, and then runs that
/// exclude the mutants that are left. It stops as soon as the moves deviate.
SearchResult search(Agent& agent, Judge& judge, std::span<const Mutant> mutants,
                    const Terms& terms);

/// The runs of the script alone, which nothing judges. Throws `AgentFailure` and `OutOfTime`.
std::vector<Episode> gather_runs(Agent& agent, const Terms& terms);

}  // namespace banditcheck
