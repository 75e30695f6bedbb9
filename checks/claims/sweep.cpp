#include <banditcheck/checks/claims/sweep.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/formats/trace_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

namespace banditcheck {
namespace {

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

/// Finds a case that cannot be played or compared before time is spent on the others.
void require_sound(const std::vector<Contender>& contenders, const Environment& environment,
                   Count horizon, const std::optional<Baseline>& baseline) {
  const std::uint64_t fingerprint = baseline ? OutcomeTable(environment).fingerprint() : 0;
  for (const Contender& contender : contenders) {
    if (const auto* spec = std::get_if<PolicySpec>(&contender.player))
      require_playable(*spec, environment.guess(), horizon);
    if (baseline)
      std::ignore =
          baseline->match({contender.name, horizon, fingerprint, {}}, contenders.size() == 1);
  }
}

}  // namespace

void run_sweep(const Sweep& sweep, const Effort& effort, EnvironmentLoader& loader,
               Results& results) {
  const RunRange runs{results.shard.index, results.runs, results.shard.count};
  const auto& [contenders, environments, horizons, trace, baseline] = sweep;
  if (trace && contenders.size() * environments.size() * horizons.size() > 1) {
    refuse("--trace takes one policy and one horizon, in one environment");
  }
  if (trace && runs.size() > limits::trace_rows / horizons.front()) {
    refuse("--trace: runs times rounds is past the limit of {} rows",
           with_commas(limits::trace_rows));
  }
  results.environment = join(environments, " and ");
  for (const std::string& environment : environments) {
    for (const Count horizon : horizons)
      require_sound(contenders, loader.load(environment, horizon)->environment, horizon, baseline);
  }
  for (const std::string& environment : environments) {
    for (const Contender& contender : contenders) {
      for (const Count horizon : horizons) {
        const auto loaded = loader.load(environment, horizon);
        Experiment experiment(contender, loaded->environment, horizon, effort);
        if (trace) {
          run_traced(experiment, runs, *trace, *loaded);
        } else {
          experiment.run(runs);
        }
        results.rows.push_back({contender.name, horizon, experiment.fingerprint(),
                                experiment.summary(), experiment.conclude(), contender.digest(),
                                environment});
      }
    }
  }
}

std::vector<CheckedClaim> compare_with(const Baseline& baseline, const Results& results,
                                       bool is_lone_policy) {
  std::vector<CheckedClaim> comparisons;
  comparisons.reserve(results.rows.size());
  for (const Result& row : results.rows) {
    comparisons.push_back({fmt::format("baseline-{}", comparisons.size() + 1),
                           "",
                           "",
                           baseline.judge(results, row, baseline.match(row, is_lone_policy)),
                           {},
                           ""});
  }
  return comparisons;
}

}  // namespace banditcheck
