#pragma once

#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/mutants/mutant_pool.hpp>
#include <banditcheck/checks/conformance/search/episode.hpp>

namespace banditcheck {

struct SearchResult {
  /// In the order played. If the referee stops, only the last can have a deviation.
  std::vector<Episode> episodes;
  /// Of a built-in policy.
  Branches reached;
  /// Of a policy file. The mutants are tallied only by a search that ran to its end.
  BranchLists file_branches;
  std::optional<MutantTally> mutants;
  /// Why the search ended early, if the agent broke down.
  std::optional<std::string> breakdown;
  bool ran_out_of_time = false;

  [[nodiscard]] bool deviates() const;
  /// Leaves out so many first rounds of each run.
  [[nodiscard]] Count rounds(Count skipped = 0) const;
};

/// Lets `play` add episodes, and notes it if the agent breaks down or the time runs out.
SearchResult guarded(const std::function<void(SearchResult&)>& play);

/// Steers one agent through every branch and boundary, smallest runs first, until it deviates.
SearchResult search(Agent& agent, const Referee& referee, const Domain& domain);

}  // namespace banditcheck
