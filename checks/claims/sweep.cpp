#include <banditcheck/checks/claims/sweep.hpp>
#include <banditcheck/checks/claims/time_sharing.hpp>
#include <banditcheck/checks/experiments/cut_runs.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/formats/trace_writer.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

void run_traced(Experiment& experiment, RunRange runs, const std::string& path,
                const LabelledEnvironment& labelled, const Lateness& lateness) {
  TraceWriter trace(path, labelled.actions, labelled.contexts, {}, {.learned = lateness.is_late()});
  Count delay = 0;
  const auto log = [&](const OutcomeTable::Outcome& outcome) {
    trace.write(outcome.action, outcome.context, *outcome.reward,
                {.learned = lateness.due(trace.next_round(), delay)});
  };
  for (Count run = runs.first; run < runs.end; run += runs.stride) {
    trace.start_run(run);
    if (!experiment.run_logged(run, log, [&delay](Count drawn) { delay = drawn; })) break;
  }
  trace.commit();
}

/// Finds a case that cannot be played or compared before time is spent on the others.
void require_sound(const std::vector<Contender>& contenders, const Environment& environment,
                   Count horizon, const std::optional<Baseline>& baseline) {
  const std::uint64_t fingerprint = baseline ? OutcomeTable(environment).fingerprint() : 0;
  for (const Contender& contender : contenders) {
    std::ignore = contender.on(environment);
    if (const auto* spec = std::get_if<PolicySpec>(&contender.player))
      require_playable(*spec, environment.guess(), horizon);
    if (baseline)
      std::ignore =
          baseline->match({contender.name, horizon, fingerprint, {}}, contenders.size() == 1);
  }
}

/// Plays one case, and returns the share of it that was done.
double play_case(const Sweep& sweep, const Contender& named, const LabelledEnvironment& labelled,
                 const Results& results, const Effort& effort, Result& row) {
  const RunRange runs{results.shard.index, results.runs, results.shard.count};
  const Environment& environment = labelled.environment;
  const Contender contender = named.on(environment);
  row.definition = contender.digest();
  const bool is_hopeless = no_run_can_finish(contender, row.horizon, effort);
  Experiment experiment(contender, environment, row.horizon, effort);
  if (sweep.trace) {
    run_traced(experiment, runs, *sweep.trace, labelled, contender.lateness);
  } else if (!is_hopeless || effort.max_steps <= steps_of_a_glance(contender, environment.actions(),
                                                                   results.runs)) {
    experiment.run(runs);
  }
  row.fingerprint = experiment.fingerprint();
  row.summary = experiment.summary();
  row.cannot_leap = experiment.why_no_leaps();
  row.warning = experiment.conclude();

  const Count finished = row.summary.regret.size - row.summary.exhausted;
  if (finished == runs.size()) {
    row.advice.clear();
  } else if (is_hopeless || experiment.ran_out_of_steps()) {
    row.advice = cure_for_cut_runs(contender, row.horizon, effort);
  } else {
    row.advice = finished > 0 ? "Try a higher --time-limit, or fewer --runs."
                              : "Try a higher --time-limit, or a shorter --horizon.";
  }
  if (finished == runs.size() || !effort.deadline.passed()) return 1;
  return static_cast<double>(finished) / static_cast<double>(runs.size());
}

void warn_of_hopeless_cases(const Sweep& sweep, const Effort& effort, EnvironmentLoader& loader) {
  for (const Contender& contender : sweep.contenders) {
    for (const Count horizon : sweep.horizons) {
      const auto is_hopeless = [&](const std::string& environment) {
        return no_run_can_finish(contender.on(loader.load(environment, horizon)->environment),
                                 horizon, effort);
      };
      if (horizon > effort.max_steps && std::ranges::any_of(sweep.environments, is_hopeless))
        tell_user(fmt::format("note: {}, T = {}: {}.", contender.name, short_count(horizon),
                              why_no_run_can_finish(horizon, effort)));
    }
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
  warn_of_hopeless_cases(sweep, effort, loader);

  std::vector<TimedCase> cases;
  for (const std::string& environment : environments) {
    for (const Contender& contender : contenders) {
      for (const Count horizon : horizons) {
        const auto attempt = [&, number = results.rows.size()](const Deadline& deadline) {
          Result& row = results.rows[number];
          Effort share = effort;
          share.deadline = deadline;
          return play_case(sweep, contender, *loader.load(row.environment, row.horizon), results,
                           share, row);
        };
        cases.push_back({&contender, horizon, attempt});
        Result& row = results.rows.emplace_back();
        row.policy = contender.name;
        row.horizon = horizon;
        row.environment = environment;
      }
    }
  }
  share_time(cases, effort.deadline);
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
