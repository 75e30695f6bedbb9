#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/results_answer.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/formats/errors.hpp>
#include <banditcheck/checks/formats/limits.hpp>
#include <banditcheck/checks/formats/trace_writer.hpp>

namespace banditcheck {
namespace {

constexpr Count default_runs = 100;

Shard read_shard(const Arguments& arguments) {
  const auto text = arguments.text("--shard");
  if (!text) return {};
  return at_place("--shard", [&] {
    const Strings parts = split(*text, '/');
    if (parts.size() != 2) refuse("expected I/N, such as 0/4, but found {}", quote(*text));
    const Count count = parse_count(parts[1], 1, Shard::most);
    return Shard{parse_count(parts[0], 0, count - 1), count};
  });
}

void run_traced(Experiment& experiment, RunRange runs, const std::string& path,
                const LabelledEnvironment& labelled) {
  TraceWriter trace(path, labelled.actions, labelled.contexts);
  for (Count run = runs.first; run < runs.end; run += runs.stride) {
    trace.start_run(run);
    const bool in_time = experiment.run_logged(run, [&trace](const OutcomeTable::Outcome& outcome) {
      trace.write(outcome.action, outcome.context, *outcome.reward);
    });
    if (!in_time) break;
  }
  trace.commit();
}

/// Finds a case that cannot be played before time is spent on the others.
void require_all_playable(const std::vector<Contender>& contenders, const Environment& environment,
                          Count horizon) {
  for (const Contender& contender : contenders) {
    if (const auto* spec = std::get_if<PolicySpec>(&contender.player)) {
      require_playable(*spec, environment.guess(), horizon);
    }
  }
}

Answer run(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const std::vector<Contender> contenders = read_contenders(arguments, effort);
  const std::vector<Count> horizons = read_horizons(arguments);
  Results results{.environment = arguments.required("--env"),
                  .seed = effort.seed,
                  .alpha = effort.alpha,
                  .max_steps = effort.max_steps,
                  .runs = arguments.count("--runs", 1, most_runs).value_or(default_runs),
                  .shard = read_shard(arguments)};
  const RunRange runs{results.shard.index, results.runs, results.shard.count};
  const auto trace = arguments.text("--trace");
  if (trace && contenders.size() * horizons.size() > 1) {
    refuse("--trace takes one policy and one horizon");
  }
  if (trace && runs.size() > limits::trace_rows / horizons.front()) {
    refuse("--trace: runs times rounds is past the limit of {} rows",
           with_commas(limits::trace_rows));
  }
  EnvironmentLoader loader;
  for (const Count horizon : horizons) {
    const auto loaded = loader.load(results.environment, horizon);
    require_all_playable(contenders, loaded->environment, horizon);
  }
  for (const Contender& contender : contenders) {
    for (const Count horizon : horizons) {
      const auto loaded = loader.load(results.environment, horizon);
      Experiment experiment(contender, loaded->environment, horizon, effort);
      if (trace) {
        run_traced(experiment, runs, *trace, *loaded);
      } else {
        experiment.run(runs);
      }
      results.rows.push_back(
          {contender.name, horizon, experiment.fingerprint(), experiment.summary()});
    }
  }
  return answer_with(results);
}

}  // namespace

Command simulate_command() {
  return {"simulate",
          "Estimate the regret of policies, with confidence intervals",
          "simulate --policy ucb --policy c-ucb --env simpson --horizon 1e6 --runs 200",
          {contender_options(),
           {environment_option(Option::Times::once),
            horizon_option(Option::Times::at_least_once),
            {"--runs", "N", "Runs of each policy at each horizon (default 100)"},
            {"--trace", "FILE", "Log every round as CSV"},
            {"--shard", "I/N", "Play only share I (from 0) of N, for `merge`"}},
           effort_options()},
          run,
          true};
}

}  // namespace banditcheck
