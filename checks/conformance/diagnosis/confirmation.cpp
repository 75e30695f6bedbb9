#include <algorithm>
#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/diagnosis/confirmation.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/system/parallel.hpp>

namespace banditcheck {
namespace {

/// The latest runs come first, since they rule out most.
Log log_of(const std::vector<Episode>& episodes) {
  return [&episodes](const auto& visit) {
    for (std::size_t run = episodes.size(); run-- > 0;) {
      const Episode& episode = episodes[run];
      const auto guess = std::make_shared<const Table>(exact_table(episode.setup.marginals));
      for (const Round& round : episode.rounds) {
        if (!visit({run, guess, episode.setup.horizon, &round == &episode.rounds.back(),
                    round.action, round.context, Rational::from_double(round.reward)})) {
          return;
        }
      }
    }
  };
}

/// A first deviation comes too early to tell bugs apart, so these runs go on past theirs.
void watch_further(Agent& agent, const Referee& referee, const Domain& domain,
                   std::vector<Episode>& seen) {
  Referee watcher = referee;
  if (referee.policy.file())
    watcher.policy = PolicySpec();  // Any steering gives moves to learn from.
  Planner planner(watcher.policy.built_in(), domain, referee.leniency, referee.seed + 1);
  Branches ignored;
  for (std::size_t run = 0; run < 12; ++run) {
    seen.push_back(
        watcher.play(agent, planner.ordinary(0.4), Random(referee.seed, 2, run), ignored));
  }
}

std::vector<AnyPolicy> untried_policies(const Diagnosis& diagnosis,
                                        const std::vector<AnyPolicy>& tried) {
  std::vector<AnyPolicy> untried;
  for (const Explanation& explanation : diagnosis) {
    if (std::ranges::count(tried, explanation.policy) +
            std::ranges::count(untried, explanation.policy) ==
        0) {
      untried.push_back(explanation.policy);
    }
  }
  return untried;
}

void search_as_each(const std::vector<AnyPolicy>& policies, const AgentFactory& make_agent,
                    const Referee& referee, const Domain& domain, std::vector<Episode>& seen) {
  std::vector<SearchResult> results(policies.size());
  std::atomic<bool> stop = false;
  for_each_in_parallel(std::ssize(policies), referee.plays_alone ? 1 : referee.threads, stop,
                       [&](Count item, unsigned /*worker*/) {
                         Referee other = referee;
                         other.policy = policies[static_cast<std::size_t>(item)];
                         results[static_cast<std::size_t>(item)] =
                             search(*make_agent(), other, domain);
                       });
  for (SearchResult& result : results) {
    if (result.breakdown) throw AgentFailure(*result.breakdown);
    if (result.ran_out_of_time) throw OutOfTime();
    std::ranges::move(result.episodes, std::back_inserter(seen));
  }
}

}  // namespace

Diagnosis diagnose_and_confirm(const AgentFactory& make_agent, const Referee& referee,
                               const Domain& domain, std::vector<Episode> seen, bool deviates) {
  constexpr int most_refits = 8;
  Referee patient = referee;
  patient.stops = false;
  patient.leniency.ties_first = false;
  if (deviates) watch_further(*make_agent(), patient, domain, seen);

  std::vector<AnyPolicy> tried;
  if (!deviates) tried.push_back(referee.policy);
  for (int refits = 0;; ++refits) {
    Diagnosis found = diagnose(log_of(seen), {referee.policy, referee.leniency, true, deviates});
    const std::vector<AnyPolicy> untried = untried_policies(found, tried);
    if (untried.empty() || refits == most_refits) {
      std::erase_if(found, [&](const Explanation& explanation) {
        return std::ranges::count(untried, explanation.policy) > 0;
      });
      return found;
    }
    search_as_each(untried, make_agent, patient, domain, seen);
    tried.insert(tried.end(), untried.begin(), untried.end());
  }
}

}  // namespace banditcheck
