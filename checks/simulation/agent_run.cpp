#include <banditcheck/checks/policies/pending_outcomes.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <bit>

#include <algorithm>

namespace banditcheck {

Run play(Agent& agent, const RunSetup& setup, const OutcomeTable& table, OutcomeSource& source,
         const RunLimits& limits, const Lateness& lateness) {
  constexpr std::uint64_t odd_multiplier = 0x9E3779B97F4A7C15;
  const Count rounds = std::min(setup.horizon, limits.max_steps);
  Run run{std::vector<Count>(setup.actions)};
  const auto may_go_on = [&] {
    if (run.steps == rounds) return false;
    return run.steps % 256 != 0 || !limits.pulse ||
           limits.pulse(static_cast<double>(run.steps) / static_cast<double>(rounds));
  };
  PendingOutcomes<Pull> untold;
  try {
    agent.start(setup);
    while (true) {
      const Action action = checked_choice(agent, setup.actions);
      const Count delay = draw_delay(source, lateness);
      const Pull pull = pull_from(table, source, action);
      ++run.pulls[action];
      run.moves_digest = (std::rotl(run.moves_digest, 27) ^ (action + 1)) * odd_multiplier;
      ++run.steps;
      if (!may_go_on()) break;
      // The queue would double the cost of a round for a quick agent.
      if (!lateness.is_late()) {
        agent.learn({run.steps, pull.action, pull.context, pull.reward});
        continue;
      }
      untold.add({lateness.due(run.steps, delay), run.steps, pull});
      while (untold.has_due(run.steps)) {
        const auto [due, round, told] = untold.take();
        agent.learn({round, told.action, told.context, told.reward});
      }
    }
    agent.finish();
  } catch (const OutOfTime&) {  // NOLINT(bugprone-empty-catch): the rounds so far are the result.
  }
  run.unplayed = setup.horizon - run.steps;
  return run;
}

}  // namespace banditcheck
