#include <banditcheck/checks/conformance/explain/confirmation.hpp>

#include <banditcheck/checks/conformance/explain/diagnosis.hpp>
#include <banditcheck/checks/conformance/runs/opening.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>
#include <banditcheck/checks/system/parallel.hpp>

#include <set>

namespace banditcheck {
namespace {

/// A first deviation comes too early to tell bugs apart, so these runs go on past theirs.
void watch_further(Agent& agent, const Terms& terms, std::vector<Episode>& seen) {
  Planner planner(terms, terms.domain, terms.random(Stream::further_runs));
  Player player(agent, terms, 1);
  for (std::size_t run = 0; run < 12; ++run)
    seen.push_back(player.play(planner.ordinary(0.4), nullptr));
}

void search_as_each(const std::vector<PolicyFile>& policies, const AgentFactory& make_agent,
                    const Terms& terms, std::vector<Episode>& seen) {
  std::vector<std::vector<Episode>> gathered(policies.size());
  std::atomic<bool> stop = false;
  for_each_in_parallel(std::ssize(policies), terms.plays_alone ? 1 : terms.threads, stop,
                       [&](Count item, unsigned /*worker*/) {
                         Terms other = terms;
                         other.least_features = terms.features();
                         other.policy = policies[static_cast<std::size_t>(item)];
                         gathered[static_cast<std::size_t>(item)] =
                             gather_runs(*make_agent(), other);
                       });
  for (std::vector<Episode>& runs : gathered) std::ranges::move(runs, std::back_inserter(seen));
}

}  // namespace

Diagnosis diagnose_and_confirm(const AgentFactory& make_agent, const Terms& terms,
                               std::vector<Episode> seen, bool deviates) {
  constexpr int most_refits = 8;
  // One search often rules out the other candidates too.
  constexpr std::size_t most_at_once = 2;
  if (deviates) watch_further(*make_agent(), terms, seen);
  std::set<std::string> tried;
  for (int refits = 0;; ++refits) {
    Diagnosis found = diagnose(log_of(seen), {terms, true, deviates});
    const auto is_untried = [&tried](const Explanation& one) {
      return !tried.contains(one.behaviour.policy->digest);
    };
    if (refits == most_refits) std::erase_if(found, is_untried);
    std::vector<PolicyFile> next;
    for (const Explanation& one : found) {
      if (next.size() < most_at_once && tried.insert(one.behaviour.policy->digest).second)
        next.push_back(one.behaviour.policy);
    }
    if (next.empty()) return found;
    search_as_each(next, make_agent, terms, seen);
  }
}

}  // namespace banditcheck
