#include <banditcheck/checks/conformance/search/episode.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <banditcheck/reference/policy.hpp>

namespace banditcheck {
namespace {

/// `respond` gives each round's outcome, and `is_over` is asked after it.
template <class Respond, class IsOver>
Episode run(const Referee& referee, Agent& agent, const RunSetup& setup, Judge& judge,
            const Respond& respond, const IsOver& is_over) {
  Episode episode{setup};
  agent.start(setup);
  while (true) {
    if (episode.rounds.size() % 64 == 0 && referee.deadline.passed()) throw OutOfTime();
    const Action played = checked_choice(agent, setup.actions);
    if (!judge.accept(played) && !episode.deviation) {
      episode.deviation = explain_deviation(judge, played);
    }
    const auto [action, context, reward] = episode.rounds.emplace_back(respond(played));
    if ((episode.deviation && referee.stops) || is_over(judge.history().rounds + 1)) break;
    judge.record(action, context, Rational::from_double(reward));
    agent.observe(action, context, reward);
  }
  agent.finish();
  return episode;
}

}  // namespace

Judge Referee::judge_for(const RunSetup& setup) const {
  Table guess = exact_table(setup.marginals);
  require_marginals(guess);
  require_playable(policy, guess, setup.horizon);
  return {policy, std::make_shared<PreparedGuess>(policy, std::move(guess)), setup.horizon,
          leniency};
}

Episode Referee::play(Agent& agent, const Scenario& scenario, const Random& random,
                      Branches& reached) const {
  const RunSetup setup{scenario.guess.size(), scenario.guess.front().size(), scenario.horizon,
                       scenario.guess, static_cast<std::uint32_t>(seed)};
  Judge judge = judge_for(setup);
  Steering steering(scenario, judge, binary_rewards, random);
  CoverageMeter meter;
  const Count length = std::min(scenario.horizon, scenario.rounds + leniency.warm_start);
  return run(
      *this, agent, setup, judge,
      [&](Action played) {
        meter.watch(judge, reached);
        return steering.respond(played);
      },
      [&](Count rounds) { return rounds >= length || steering.is_finished(); });
}

Episode Referee::replay(Agent& agent, const Episode& episode) const {
  Judge judge = judge_for(episode.setup);
  const Count length = std::min(episode.setup.horizon, std::ssize(episode.rounds));
  return run(
      *this, agent, episode.setup, judge,
      [&](Action played) {
        const Round& model = episode.rounds.at(static_cast<std::size_t>(judge.history().rounds));
        return Round{played, model.context, model.reward};
      },
      [length](Count rounds) { return rounds >= length; });
}

}  // namespace banditcheck
