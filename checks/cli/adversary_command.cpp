#include <banditcheck/checks/claims/adversary.hpp>
#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/results_answer.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/system/file_roles.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

NeedlePair read_pair(const Arguments& arguments, Count horizon) {
  const Count actions = arguments.count("--actions", 3, limits::actions).value_or(3);
  const Rational gap = arguments.rational("--gap").value_or(default_needle_gap(actions, horizon));
  if (gap <= 0 || gap > Rational(1, 8)) refuse("--gap: it must be above 0 and at most 1/8");
  return {static_cast<std::size_t>(actions), gap, 0};
}

std::string opening_of(const AdversaryResult& found) {
  if (const auto rounds = found.rounds_behind_decoy) {
    return *rounds == 0
               ? fmt::format("No round was played in time, so action {} is the decoy by default.\n",
                             found.pair.decoy)
               : fmt::format(
                     "The runs that choose the decoy were cut short. In their {} rounds, "
                     "action {} was among the least played. That is the decoy.\n",
                     readable(*rounds), found.pair.decoy);
  }
  return fmt::format(
      "On needle with gap {}, {} plays action {} least{}. That is the decoy.\n",
      readable(found.pair.gap.to_double()), found.results.front().policy, found.pair.decoy,
      found.decoy_pulls ? fmt::format(": {} times on average", readable(*found.decoy_pulls)) : "");
}

std::string conclusion_of(const AdversaryResult& found) {
  const Finding& finding = found.finding;
  std::string text = fmt::format("The verdict is {}.\n", name_of(finding.verdict));
  if (found.lower_bound && finding.mean) {
    text = fmt::format(
        "With so many pulls, Theorem 6.2 says that the two regrets sum to at least {}. They sum to "
        "{}: {}.\n",
        readable(*found.lower_bound), readable(*finding.mean), name_of(finding.verdict));
  }
  if (!finding.detail.empty()) text += fmt::format("Note: {}.\n", finding.detail);
  if (!finding.advice.empty()) return text + finding.advice + "\n";
  if (finding.verdict == Verdict::vacuous)
    return text + "Try a smaller --gap or a shorter --horizon.\n";
  return text + (finding.verdict == Verdict::inconclusive && finding.detail.empty()
                     ? "Try more --runs.\n"
                     : "");
}

Answer run_adversary(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const std::vector<Contender> contenders = read_contenders(arguments, effort);
  if (contenders.size() > 1) refuse("adversary takes one policy, or one program");
  const Contender& contender = contenders.front();
  const Count horizon = read_required_horizon(arguments);
  const Count runs = arguments.count("--runs", 1, most_runs).value_or(128);
  const std::string stem = read_stem(arguments, "banditcheck-adversary");
  const std::array<std::string, 2> words{"without", "with"};
  const auto path_of = [&stem](const std::string& word) {
    return fmt::format("{}-{}-decoy.json", stem, word);
  };
  for (const std::string& word : words) declare_output(path_of(word));

  const AdversaryResult found =
      play_adversary(contender, read_pair(arguments, horizon), horizon, runs, effort);
  std::array<OutputFile, 2> files{OutputFile(path_of(words[0]), "adversary"),
                                  OutputFile(path_of(words[1]), "adversary")};
  for (std::size_t side = 0; side < files.size(); ++side)
    files.at(side).write(environment_file_text({found.environments.at(side)}));
  for (OutputFile& file : files) file.commit();

  const Finding& finding = found.finding;
  Answer answer{CheckedClaim{"", "", "", finding, {}, ""}.standing(),
                "",
                {{"decoy", found.pair.decoy},
                 {"gap", found.pair.gap.to_string()},
                 {"decoy_pulls", found.decoy_pulls},
                 {"lower_bound", found.lower_bound},
                 {"verdict", name_of(finding.verdict)}}};
  std::vector<Strings> rows{{"environment", "runs", "mean regret", "interval", "saved as"}};
  for (std::size_t side = 0; side < words.size(); ++side) {
    const std::string path = path_of(words.at(side));
    const Result& result = found.results.at(side);
    Json::Object entry = to_json(result, effort.alpha / 3);
    entry.push_back({"environment", path});
    answer.json.push_back({words.at(side) + "_decoy", entry});
    const Sample& regret = result.summary.regret;
    rows.push_back({words.at(side) + " the decoy", std::to_string(regret.size),
                    readable_mean(result.summary), readable(regret.interval(effort.alpha / 3)),
                    path});
  }
  answer.text = fmt::format("{}\n{}\n{}", opening_of(found), columns(rows), conclusion_of(found));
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
