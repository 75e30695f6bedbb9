#include <banditcheck/checks/conformance/explain/inquiry.hpp>
#include <banditcheck/checks/conformance/identify/accepted_inputs.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {
namespace {

Episode trial_run(Agent& agent, const Terms& terms, Count actions) {
  const Terms neutral = neutral_terms(terms);
  Scenario scenario =
      Planner(neutral, neutral.domain, neutral.random(Stream::further_runs)).plain(actions, 60);
  scenario.noise = Scenario::Noise::fractions;
  return Player(agent, neutral, 99).play(scenario, nullptr);
}

}  // namespace

Domain accepted_domain(const AgentFactory& make_agent, const Terms& terms, Strings& notes) {
  constexpr Count usual_actions = 3;
  Terms accepted = terms;
  Domain& domain = accepted.domain;
  auto agent = make_agent();
  const auto breaks_down = [&](Count actions, const std::string& occasion) {
    try {
      trial_run(*agent, accepted, actions);
      return false;
    } catch (const AgentFailure& failure) {
      notes.push_back(fmt::format("It was not given {} again, since {}", occasion,
                                  split(failure.what(), '\n').front()));
      agent = make_agent();
      return true;
    }
  };
  domain.binary_rewards = true;
  trial_run(*agent, accepted, usual_actions);
  domain.binary_rewards = terms.domain.binary_rewards;
  if (!domain.binary_rewards)
    domain.binary_rewards = breaks_down(usual_actions, "fractional rewards");
  Count& fewest = domain.actions.low;
  while (fewest < std::min(usual_actions, domain.actions.high) &&
         breaks_down(fewest, fmt::format("{} action(s)", fewest)))
    ++fewest;
  return domain;
}

bool changes_its_move(const AgentFactory& make_agent, const Terms& terms) {
  const Episode run = trial_run(*make_agent(), terms, 3);
  return std::ranges::count(run.rounds, run.rounds.front().action, &Round::action) <
         std::ssize(run.rounds);
}

}  // namespace banditcheck
