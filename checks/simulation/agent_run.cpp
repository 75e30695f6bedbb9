#include <banditcheck/checks/simulation/agent_run.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace banditcheck {

RunSetup make_setup(const Table& guess, Count horizon) {
  RunSetup setup{guess.size(), guess.front().size(), horizon};
  for (const Row& row : guess) {
    auto& weights = setup.marginals.emplace_back();
    for (const Rational& weight : row) weights.push_back(weight.to_double());
  }
  return setup;
}

Action checked_choice(Agent& agent, std::size_t actions) {
  const Action action = agent.choose();
  if (action >= actions) {
    throw AgentFailure(fmt::format("the policy chose action {}, but the actions are 0 to {}",
                                   action, actions - 1));
  }
  return action;
}

Run play(Agent& agent, const RunSetup& setup, const OutcomeTable& table, OutcomeSource& source,
         const RunLimits& limits) {
  const Count rounds = std::min(setup.horizon, limits.max_steps);
  const auto units_per_one = static_cast<long double>(table.units_per_one());
  Run run{std::vector<Count>(setup.actions), setup.horizon};
  const auto may_go_on = [&] {
    if (run.steps == rounds) return false;
    return run.steps % 256 != 0 || !limits.pulse ||
           limits.pulse(static_cast<double>(run.steps) / static_cast<double>(rounds));
  };
  try {
    agent.start(setup);
    while (true) {
      const Action action = checked_choice(agent, setup.actions);
      const OutcomeTable::Outcome& outcome = table[source.draw(action)];
      ++run.pulls[action];
      ++run.steps;
      --run.unplayed;
      if (!may_go_on()) break;
      agent.observe(action, outcome.context, static_cast<double>(outcome.units / units_per_one));
    }
    agent.finish();
  } catch (const OutOfTime&) {
    return run;
  }
  return run;
}

}  // namespace banditcheck
