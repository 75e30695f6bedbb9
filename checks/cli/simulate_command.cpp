#include <banditcheck/checks/claims/baseline.hpp>
#include <banditcheck/checks/cli/claim_answer.hpp>
#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/results_answer.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/formats/trace_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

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

std::optional<Baseline> read_baseline(const Arguments& arguments) {
  if (!arguments.has("--baseline")) {
    if (arguments.has("--margin") || arguments.has("--junit"))
      refuse("--margin and --junit need --baseline");
    return {};
  }
  if (arguments.has("--shard")) refuse("--baseline needs all the runs, not a --shard");
  return Baseline(arguments.required("--baseline"), arguments.text("--margin").value_or("25%"));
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

void add_comparisons(const Baseline& baseline, const Results& results, bool is_lone_policy,
                     const Effort& effort, Answer& answer) {
  std::vector<CheckedClaim> comparisons;
  comparisons.reserve(results.rows.size());
  for (const Result& row : results.rows) {
    comparisons.push_back(
        {fmt::format("baseline-{}", comparisons.size() + 1),
         "",
         "",
         baseline.judge(row, baseline.match(row, is_lone_policy), results.alpha_per_row()),
         {},
         ""});
  }
  const Answer compared = answer_with(comparisons, effort);
  answer.standing = std::max(answer.standing, compared.standing);
  answer.text += "\n" + compared.text;
  answer.json.push_back({"baseline", Json(compared.json).at("claims")});
  answer.junit = compared.junit;
}

Answer run_simulate(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const std::vector<Contender> contenders = read_contenders(arguments, effort);
  const std::vector<Count> horizons = read_horizons(arguments);
  const std::optional<Baseline> baseline = read_baseline(arguments);
  Results results{.environment = arguments.required("--env"),
                  .seed = effort.seed,
                  // The old intervals need their half of the error probability.
                  .alpha = baseline ? effort.alpha / 2 : effort.alpha,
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
    require_sound(contenders, loaded->environment, horizon, baseline);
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
      results.rows.push_back({contender.name, horizon, experiment.fingerprint(),
                              experiment.summary(), experiment.conclude()});
    }
  }
  Answer answer = answer_with(results);
  if (baseline) add_comparisons(*baseline, results, contenders.size() == 1, effort, answer);
  return answer;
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
            output_option("--trace", "Log every round as CSV"),
            input_option("--baseline",
                         "Check that regret has not risen above that of an earlier --json output"),
            {"--margin", "X|X%", "The rise to allow (default 25%)"},
            junit_option(),
            {"--shard", "I/N", "Play only share I (from 0) of N, for `merge`"}},
           effort_options()},
          run_simulate,
          true};
}

}  // namespace banditcheck
