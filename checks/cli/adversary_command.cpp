#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/verification/trade_off_decider.hpp>
#include <banditcheck/theorems/witnesses.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

NeedlePair read_pair(const Arguments& arguments, Count horizon) {
  const Count actions = arguments.count("--actions", 3, limits::actions).value_or(3);
  const Integer scale = power(10, 18);
  const Rational balanced(Integer(sqrt(Rational(actions * scale * scale, horizon).floor())), scale);
  const Rational gap = arguments.rational("--gap").value_or(std::min(Rational(1, 8), balanced));
  if (gap <= 0 || gap > Rational(1, 8)) refuse("--gap: it must be above 0 and at most 1/8");
  return {static_cast<std::size_t>(actions), gap, 0};
}

/// The action, other than the best, that these runs on the benign environment play least.
Action neglected_action(const Contender& contender, const Environment& benign, Count horizon,
                        const Effort& effort, RunRange runs) {
  std::vector<Integer> pulls(benign.actions() - 1);
  Experiment(contender, benign, horizon, effort).run(runs, [&pulls](const Run& run) {
    for (Action a = 0; a < pulls.size(); ++a) pulls[a] += run.pulls[a];
  });
  return static_cast<Action>(std::ranges::min_element(pulls) - pulls.begin());
}

Answer run_adversary(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const std::vector<Contender> contenders = read_contenders(arguments, effort);
  if (contenders.size() > 1) refuse("adversary takes one policy, or one program");
  const Contender& contender = contenders.front();
  const Count horizon = read_horizons(arguments).front();
  const Count runs = arguments.count("--runs", 1, most_runs).value_or(128);
  NeedlePair pair = read_pair(arguments, horizon);

  // The decoy is chosen on other runs than those that measure it.
  const Environment plain = needle(pair.actions, pair.gap);
  pair.decoy = neglected_action(contender, plain, horizon, effort, {runs, runs + 1 + runs / 8});
  const std::array environments{plain, needle(pair.actions, pair.gap, pair.decoy)};
  std::array sides{
      std::make_unique<WatchedExperiment>(contender, environments[0], pair.decoy, horizon, effort),
      std::make_unique<WatchedExperiment>(contender, environments[1], pair.decoy, horizon, effort)};
  for (const auto& side : sides) side->run({0, runs});
  Finding finding{text_of(TradeOffTrial::Inequality::regret_sum), "betting"};
  judge_regret_sum(pair, horizon, *sides[0], *sides[1], effort.alpha, finding);
  const double pulls = sides[0]->decoy_pulls().mean();
  const double lower_bound = pair.least_regret_sum(horizon, pulls);

  Answer answer{CheckedClaim{"", "", "", finding, {}, ""}.standing(),
                "",
                {{"decoy", pair.decoy},
                 {"gap", pair.gap.to_string()},
                 {"decoy_pulls", pulls},
                 {"lower_bound", lower_bound},
                 {"verdict", name_of(finding.verdict)}}};
  std::vector<Strings> rows{{"environment", "runs", "mean regret", "interval", "saved as"}};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::string word = i == 0 ? "without" : "with";
    const std::string path = fmt::format(
        "{}-{}-decoy.json", arguments.text("--save").value_or("banditcheck-adversary"), word);
    write_file(path, environment_file_text({environments.at(i)}));
    const Experiment& experiment = sides.at(i)->experiment();
    const Sample& regret = experiment.summary().regret;
    Json::Object result =
        to_json(Result{contender.name, horizon, experiment.fingerprint(), experiment.summary()},
                effort.alpha / 3);
    result.push_back({"environment", path});
    answer.json.push_back({word + "_decoy", result});
    rows.push_back({word + " the decoy", std::to_string(regret.size), readable(regret.mean()),
                    readable(regret.interval(effort.alpha / 3)), path});
    if (regret.size < runs || experiment.summary().exhausted > 0)
      answer.standing = std::max(answer.standing, Standing::undecided);
  }
  answer.text = fmt::format(
      "On needle with gap {}, {} plays action {} least: {} times on average. That is the "
      "decoy.\n\n{}\n"
      "With so many pulls, Theorem 6.2 says that the two regrets sum to at least {}. They sum to "
      "{}: {}.\n",
      readable(pair.gap.to_double()), contender.name, pair.decoy, readable(pulls), columns(rows),
      readable(lower_bound), readable(sides[0]->regret().mean() + sides[1]->regret().mean()),
      name_of(finding.verdict));
  answer.junit = {
      {contender.name, answer.standing, std::string(name_of(finding.verdict)), answer.text}};
  return answer;
}

}  // namespace

Command adversary_command() {
  return {
      "adversary",
      "Show where a policy pays the price of Theorem 6.2",
      "adversary --policy c-ucb --actions 8 --horizon 1e4 --gap 1/8",
      {contender_options(),
       {{"--actions", "K", "At least 3", Option::Times::once},
        horizon_option(Option::Times::once),
        {"--gap", "X", "The needle's gap (default: the lesser of 1/8 and sqrt(K/T))"},
        {"--runs", "N", "Runs on each environment (default 128)"},
        {"--save", "STEM", "Begin the two saved files' names so (default banditcheck-adversary)"},
        junit_option()},
       effort_options()},
      run_adversary,
      true};
}

}  // namespace banditcheck
