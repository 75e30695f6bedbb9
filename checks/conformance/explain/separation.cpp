#include <banditcheck/checks/conformance/explain/legal_moves.hpp>
#include <banditcheck/checks/conformance/explain/log_loss.hpp>
#include <banditcheck/checks/conformance/explain/separation.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/script.hpp>

#include <algorithm>
#include <map>
#include <ranges>

namespace banditcheck {
namespace {

std::vector<Scenario> near_ties_and_boundaries(Planner& planner, const std::vector<Site>& sites) {
  std::vector<Scenario> scenarios{planner.ordinary(0), planner.ordinary(0.2), planner.ordinary(0.4),
                                  planner.long_race(600)};
  for (const Site& site : sites | std::views::take(4)) {
    if (site.stage == Stage::rule) continue;
    for (const bool is_crossed : {false, true})
      scenarios.push_back(planner.boundary(site, is_crossed, false, 100));
  }
  return scenarios;
}

std::vector<Scenario> scenarios_that_refute(Diagnosis rivals, Planner& planner, const Terms& terms,
                                            Random& random) {
  const std::vector<Site> sites = sites_in(*terms.policy);
  std::vector<Scenario> scenarios = near_ties_and_boundaries(planner, sites);
  for (int tries = 0; tries < 16 && !rivals.empty(); ++tries) {
    Scenario scenario = like_scripted(planner, sites, 1000, random);
    scenario.seed = random.bits();
    const Episodes rehearsal{rehearse(scenario, terms)};
    if (std::erase_if(rivals, [&](const Explanation& rival) {
          return !allows_all_moves(rival, rehearsal, terms);
        }) > 0)
      scenarios.push_back(scenario);
  }
  return scenarios;
}

/// For each rival, the one in which it loses most to the leader in a round.
std::vector<Scenario> scenarios_that_weigh(const Diagnosis& rivals, Planner& planner,
                                           const Terms& terms) {
  std::vector<std::pair<double, Scenario>> best(std::min<std::size_t>(2, rivals.size()));
  for (const Count rounds : {6, 10, 20, 40, 100, 100, 300, 600}) {
    const Scenario scenario = planner.plain(2 + rounds % 3, rounds);
    Episodes rehearsals;
    Count played = 0;
    while (played < 600)
      played +=
          std::ssize(rehearsals.emplace_back(rehearse(scenario, terms, rehearsals.size())).rounds);
    const double own = log_loss_of({terms.policy}, rehearsals, terms).nats;
    for (std::size_t rival = 0; rival < best.size(); ++rival) {
      const double gain = (log_loss_of(rivals[rival].behaviour, rehearsals, terms).nats - own) /
                          static_cast<double>(played);
      if (gain > best[rival].first) best[rival] = {gain, scenario};
    }
  }
  std::vector<Scenario> scenarios;
  for (const auto& [gain, scenario] : best) {
    if (gain > 0) scenarios.push_back(scenario);
  }
  return scenarios;
}

}  // namespace

std::vector<Scenario> telling_scenarios(const Explanation& leader, const Diagnosis& rivals,
                                        const Terms& terms, std::uint64_t number) {
  const Terms own = leader.under(terms);
  Random random = own.random(Stream::further_runs, number);
  Planner planner(own, own.domain, Random(random.bits()));
  Diagnosis others = rivals;
  std::erase_if(others, [&leader](const Explanation& one) { return one.key() == leader.key(); });
  try {
    return own.policy->is_random ? scenarios_that_weigh(others, planner, own)
                                 : scenarios_that_refute(std::move(others), planner, own, random);
  } catch (const std::invalid_argument&) {
    return {};  // It has no value at some sizes, which its own trial will show.
  }
}

}  // namespace banditcheck
