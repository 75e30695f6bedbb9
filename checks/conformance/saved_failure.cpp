#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/saved_failure.hpp>
#include <banditcheck/checks/formats/trace_writer.hpp>

#include <algorithm>

namespace banditcheck {

void save_runs(const std::vector<Episode>& runs, const std::string& stem, bool has_delays) {
  const RunSetup& setup = runs.front().setup;
  TraceWriter trace(
      stem + ".csv", {}, {}, "conform",
      {std::ranges::any_of(runs, [](const Episode& run) { return !run.propensities.empty(); }),
       has_delays, setup.features > 0 ? setup.actions : 0});
  for (std::size_t run = 0; run < runs.size(); ++run) {
    trace.start_run(static_cast<Count>(run));
    for (std::size_t t = 0; t < runs[run].rounds.size(); ++t) {
      const Round& round = runs[run].rounds[t];
      trace.write(round.action, round.context, Rational::from_double(round.reward),
                  {runs[run].propensities.empty() ? std::nullopt : runs[run].propensities[t],
                   Lateness().due(trace.next_round(), round.delay), round.features.get()});
    }
  }
  const RewardTable unused(setup.actions, std::vector(setup.contexts, RewardLaw::bernoulli(0)));
  OutputFile environment(stem + ".json", "conform");
  environment.write(environment_file_text({{exact_guess(setup), unused}}));
  environment.commit();
  trace.commit();
}

}  // namespace banditcheck
