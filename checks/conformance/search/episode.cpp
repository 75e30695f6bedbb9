#include <banditcheck/checks/conformance/search/episode.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <banditcheck/reference/policy.hpp>

namespace banditcheck {

std::unique_ptr<RunJudge> Referee::judge_for(const RunSetup& setup) const {
  return judges_for(policy, exact_table(setup.marginals), leniency)(setup.horizon);
}

Episode Referee::run(Agent& agent, const RunSetup& setup, RunJudge* judge,
                     const std::function<Round(Action)>& respond,
                     const std::function<bool(Count)>& is_over) const {
  Episode episode{setup};
  agent.start(setup);
  while (true) {
    if (episode.rounds.size() % 64 == 0 && deadline.passed()) throw OutOfTime();
    const Action played = checked_choice(agent, setup.actions);
    if (judge != nullptr && !judge->accept(played) && !episode.deviation)
      episode.deviation = judge->explain(played, {}, {});
    const auto [action, context, reward] = episode.rounds.emplace_back(respond(played));
    if ((episode.deviation && stops) || is_over(std::ssize(episode.rounds))) break;
    if (judge != nullptr) judge->record(action, context, Rational::from_double(reward));
    agent.observe(action, context, reward);
  }
  agent.finish();
  if (judge != nullptr) episode.open_ties = judge->open_ties();
  return episode;
}

Episode Referee::play(Agent& agent, const Scenario& scenario, const Random& random,
                      Branches& reached) const {
  const RunSetup setup{scenario.guess.size(), scenario.guess.front().size(), scenario.horizon,
                       scenario.guess, static_cast<std::uint32_t>(seed)};
  const auto owner = judge_for(setup);
  auto& judge = dynamic_cast<Judge&>(*owner);
  Steering steering(scenario, judge, binary_rewards, random);
  CoverageMeter meter;
  const Count length = std::min(scenario.horizon, scenario.rounds + leniency.warm_start);
  return run(
      agent, setup, &judge,
      [&](Action played) {
        meter.watch(judge, reached);
        return steering.respond(played);
      },
      [&](Count rounds) { return rounds >= length || steering.is_finished(); });
}

Episode Referee::replay(Agent& agent, const Episode& episode) const {
  const auto judge = judge_for(episode.setup);
  const Count length = std::min(episode.setup.horizon, std::ssize(episode.rounds));
  return run(
      agent, episode.setup, judge.get(),
      [&](Action played) {
        const Round& model = episode.rounds.at(static_cast<std::size_t>(judge->rounds()));
        return Round{played, model.context, model.reward};
      },
      [length](Count rounds) { return rounds >= length; });
}

}  // namespace banditcheck
