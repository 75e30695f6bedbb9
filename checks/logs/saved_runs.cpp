#include <banditcheck/checks/logs/saved_runs.hpp>

#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/logs/trace_log.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

std::vector<Episode> load_runs(const std::string& trace_path, const std::string& environment,
                               std::optional<Count> horizon, const Terms& terms) {
  const auto loaded = EnvironmentLoader(Rewards::optional).load(environment, horizon);
  const Table& guess = loaded->environment.guess();
  const TraceLog trace(trace_path,
                       {guess.size(), guess.front().size(), terms.policy->reads.contexts(),
                        loaded->actions, loaded->contexts},
                       guess, horizon);
  if (exact_guess(make_setup(guess, 1)) != guess) {
    refuse("--replay needs marginals that doubles hold exactly, as `conform` saves them");
  }
  std::vector<Episode> runs;
  trace.visit([&](const LoggedRound& round) {
    runs.resize(std::max(runs.size(), round.run + 1));
    Episode& run = runs[round.run];
    if (run.rounds.empty()) run.setup = make_setup(guess, round.horizon);
    run.rounds.push_back({round.action, round.context, round.reward.to_double()});
    return true;
  });
  return runs;
}

}  // namespace banditcheck
