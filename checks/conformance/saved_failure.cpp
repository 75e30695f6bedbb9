#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/runs/trace_log.hpp>
#include <banditcheck/checks/conformance/saved_failure.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/formats/trace_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

void save_runs(const std::vector<Episode>& runs, const std::string& stem) {
  const RunSetup& setup = runs.front().setup;
  TraceWriter trace(
      stem + ".csv", {}, {}, "conform",
      std::ranges::any_of(runs, [](const Episode& run) { return !run.propensities.empty(); }));
  for (std::size_t run = 0; run < runs.size(); ++run) {
    trace.start_run(static_cast<Count>(run));
    for (std::size_t t = 0; t < runs[run].rounds.size(); ++t) {
      const auto [action, context, reward] = runs[run].rounds[t];
      trace.write(action, context, Rational::from_double(reward),
                  runs[run].propensities.empty() ? std::nullopt : runs[run].propensities[t]);
    }
  }
  const RewardTable unused(setup.actions, std::vector(setup.contexts, RewardLaw::bernoulli(0)));
  OutputFile environment(stem + ".json", "conform");
  environment.write(environment_file_text({{exact_guess(setup), unused}}));
  environment.commit();
  trace.commit();
}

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
