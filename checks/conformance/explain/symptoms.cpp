#include <banditcheck/checks/conformance/explain/inquiry.hpp>
#include <banditcheck/checks/conformance/explain/symptoms.hpp>
#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace banditcheck {
namespace {

Count plays_of(Action action, const Episode& run) {
  return std::ranges::count(run.rounds, action, &Round::action);
}

/// Pays only one of the first two actions, and then neither more than the other in a new run.
/// Returns by how many plays the paid one leads in that.
Count lead_after_training(Agent& agent, Scenario scenario, Action paid, const Terms& terms,
                          std::uint64_t number) {
  Player player(agent, terms, number);
  for (auto& row : scenario.rewards)
    std::ranges::fill(row, &row == &scenario.rewards[paid] ? 1 : 0);
  // Old tallies that no new agent is rid of take longer to overturn.
  for (int runs = 0; runs < 10; ++runs) {
    const Episode& run = player.play(scenario, nullptr);
    if (2 * plays_of(paid, run) > std::ssize(run.rounds)) break;
  }
  for (auto& row : scenario.rewards) std::ranges::fill(row, 0.5);
  scenario.rounds = 7;
  const Episode& next = player.play(scenario, nullptr);
  return plays_of(paid, next) - plays_of(1 - paid, next);
}

/// An agent that has played one long run, in which each outcome paid this share of the most.
std::unique_ptr<Agent> used_agent(const AgentFactory& make_agent, Scenario scenario, double share,
                                  const Terms& terms) {
  for (auto& row : scenario.rewards) std::ranges::fill(row, share);
  auto agent = make_agent();
  Player(*agent, terms).play(scenario, nullptr);
  return agent;
}

}  // namespace

// Which action is paid is a toss, so code that resets gets this far once in over 30,000 tries.
std::optional<KnownBug> find_missing_reset(const AgentFactory& make_agent, const Terms& terms) {
  constexpr int trials = 30;
  constexpr int most_misses = 4;
  const Terms neutral = neutral_terms(terms);
  if (neutral.domain.actions.high < 2) return {};
  Random random = neutral.random(Stream::further_runs, 1000);
  Planner planner(neutral, neutral.domain, Random(random.bits()));
  Scenario scenario = planner.plain(2, 200);
  scenario.noise = Scenario::Noise::coins;
  int misses = 0;
  for (int trial = 0; trial < trials && misses <= most_misses; ++trial)
    misses +=
        lead_after_training(*make_agent(), scenario, random.below(2), neutral, random.bits()) > 0
            ? 0
            : 1;
  if (misses > most_misses) return {};
  return KnownBug{"no-reset",
                  "what one run learns is kept for the next, or shared by all instances"};
}

std::optional<KnownBug> find_partial_reset(const AgentFactory& make_agent, const Terms& terms,
                                           const Episode& failure) {
  const Terms neutral = neutral_terms(terms);
  Planner planner(neutral, neutral.domain, neutral.random(Stream::further_runs, 1001));
  const Scenario earlier = planner.plain(3, 2000);
  if (replay_alone(*make_agent(), terms, failure).deviation ||
      !replay_alone(*used_agent(make_agent, earlier, 0, neutral), terms, failure).deviation)
    return {};
  const Scenario later = planner.plain(3, 500);
  const auto run_after = [&](double share) {
    return Player(*used_agent(make_agent, earlier, share, neutral), neutral, 1)
        .play(later, nullptr)
        .rounds;
  };
  if (std::ranges::equal(run_after(0), run_after(1), {}, &Round::action, &Round::action))
    return KnownBug{"no-reset",
                    "a run's rewards are cleared, but the clock or a count runs on into the next"};
  return KnownBug{"no-reset", "something that one run leaves behind is kept for the next"};
}

std::optional<KnownBug> find_narrow_type(const AgentFactory& make_agent, const Terms& terms,
                                         std::size_t actions) {
  for (const Count most : {256, 128, 64, 32, 31}) {
    if (most >= static_cast<Count>(actions) || most < terms.domain.actions.low) continue;
    Terms narrowed = terms;
    narrowed.domain.actions.high = most;
    const auto judge = make_judge(narrowed);
    const SearchResult result = search(*make_agent(), *judge, {}, narrowed);
    if (result.ending.is_early()) return {};
    if (judge->deviates()) continue;
    return KnownBug{"narrow-type",
                    fmt::format("it goes wrong with {} actions and not with up to {}, as when {}",
                                actions, most,
                                most > 64 ? "an action's number is kept in a byte"
                                          : "a set of actions is kept in the bits of one word")};
  }
  return {};
}

}  // namespace banditcheck
