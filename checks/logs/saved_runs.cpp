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
  const TraceLog trace(
      trace_path,
      {.actions = guess.size(),
       .contexts = guess.front().size(),
       .needs_context = terms.policy->reads.contexts(),
       .action_labels = loaded->actions,
       .context_labels = loaded->contexts,
       .rewards =
           terms.domain.rewards.is_unit() ? std::nullopt : std::optional(terms.domain.rewards),
       .features = terms.features()},
      guess, horizon);
  if (exact_guess(make_setup(guess, 1)) != guess) {
    refuse("--replay needs marginals that doubles hold exactly, as `conform` saves them");
  }
  if (trace.has_delays() != terms.policy->lateness().delay.has_value())
    refuse("--replay needs --delay just if the trace has a column `learned`");
  std::vector<Episode> runs;
  trace.visit([&](const LoggedRound& round) {
    runs.resize(std::max(runs.size(), round.run + 1));
    Episode& run = runs[round.run];
    if (run.rounds.empty()) run.setup = round.setup();
    run.rounds.push_back(round.in_doubles());
    return true;
  });
  return runs;
}

}  // namespace banditcheck
