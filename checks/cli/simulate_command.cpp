#include <banditcheck/checks/claims/sweep.hpp>
#include <banditcheck/checks/cli/claim_answer.hpp>
#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/result_files.hpp>
#include <banditcheck/checks/cli/results_answer.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>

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

std::optional<Baseline> read_baseline(const Arguments& arguments) {
  if (!arguments.has("--baseline")) {
    if (arguments.has("--margin") || arguments.has("--junit"))
      refuse("--margin and --junit need --baseline");
    return {};
  }
  if (arguments.has("--shard")) refuse("--baseline needs all the runs, not a --shard");
  return Baseline(arguments.required("--baseline"), arguments.text("--margin").value_or("25%"));
}

void add_comparisons(const Baseline& baseline, const Results& results, bool is_lone_policy,
                     const Effort& effort, Answer& answer) {
  const Answer compared = answer_with(compare_with(baseline, results, is_lone_policy), effort);
  answer.standing = std::max(answer.standing, compared.standing);
  answer.text += "\n" + compared.text;
  answer.json.push_back({"baseline", Json(compared.json).at("claims")});
  answer.junit = compared.junit;
}

std::string flags_for(const Lateness& lateness) {
  Strings flags;
  if (lateness.batch > 1) flags.push_back(fmt::format("--batch {}", lateness.batch));
  if (const auto& delay = lateness.delay)
    flags.push_back(fmt::format("--delay {}..{}", delay->low, delay->high));
  return join(flags, " ");
}

Answer run_simulate(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const Lateness lateness = read_lateness(arguments);
  std::vector<Contender> contenders = read_contenders(arguments, effort);
  for (Contender& contender : contenders) contender = contender.learning(lateness);
  const Sweep sweep{std::move(contenders), arguments.all("--env"), read_horizons(arguments),
                    arguments.text("--trace"), read_baseline(arguments)};
  Results results{.environment = "",
                  .seed = effort.seed,
                  // The old intervals need their half of the error probability.
                  .alpha = sweep.baseline ? effort.alpha / 2 : effort.alpha,
                  .max_steps = effort.max_steps,
                  .runs = arguments.count("--runs", 1, most_runs).value_or(default_runs),
                  .shard = read_shard(arguments),
                  .feedback = flags_for(lateness)};

  ResultFiles files(arguments);
  EnvironmentLoader loader;
  run_sweep(sweep, effort, loader, results);
  files.write(results);
  Answer answer = answer_with(results);
  if (sweep.baseline)
    add_comparisons(*sweep.baseline, results, sweep.contenders.size() == 1, effort, answer);
  return answer;
}

}  // namespace

Command simulate_command() {
  return {"simulate",
          "Estimate the regret of policies, with confidence intervals",
          "simulate --policy ucb --policy c-ucb --env simpson --horizon 1e6 --runs 200",
          {contender_options(),
           {environment_option(Option::Times::at_least_once),
            horizon_option(Option::Times::at_least_once),
            {"--runs", "N", "Runs of each policy at each horizon (default 100)"},
            batch_option(),
            delay_option(),
            output_option("--trace", "Log every round as CSV"),
            input_option("--baseline",
                         "Check that regret has not risen above that of an earlier --json output"),
            {"--margin", "X|X%", "The rise to allow (default 25%)"},
            junit_option(),
            {"--shard", "I/N", "Play only share I (from 0) of N, for `merge`"}},
           ResultFiles::options(),
           effort_options()},
          run_simulate,
          true};
}

}  // namespace banditcheck
