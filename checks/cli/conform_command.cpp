#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/early_verdict.hpp>
#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/saved_failure.hpp>
#include <banditcheck/checks/logs/saved_runs.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/file_roles.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

std::string replay_command(const Arguments& arguments, const std::string& stem, Count horizon) {
  Strings words{"banditcheck", "conform",      "--replay",  stem + ".csv",
                "--env",       stem + ".json", "--horizon", std::to_string(horizon)};
  std::ranges::copy(arguments.words_for({"--policy", "--tolerance", "--ties", "--warm-start",
                                         "--rewards", "--batch", "--delay", "--seed", "--timeout"}),
                    std::back_inserter(words));
  words.emplace_back("--");
  words.insert(words.end(), arguments.program.begin(), arguments.program.end());
  return shell_command(words);
}

/// A randomised program need not make the same moves again, so its saved moves are judged instead.
/// So are those of a host, which no command starts.
std::string audit_line(const Arguments& arguments, const std::string& stem, Count horizon) {
  Strings words{"banditcheck",  "audit",     stem + ".csv",          "--env",
                stem + ".json", "--horizon", std::to_string(horizon)};
  std::ranges::copy(arguments.words_for({"--policy", "--tolerance", "--ties", "--warm-start",
                                         "--rewards", "--batch", "--seed", "--alpha"}),
                    std::back_inserter(words));
  return shell_command(words);
}

Answer answer_of(const Arguments& arguments, const Judgement& judgement) {
  if (judgement.breakdown && arguments.has("--json"))
    tell_user("banditcheck: " + *judgement.breakdown);
  return answer_with(judgement);
}

Answer replay(const Arguments& arguments, const AgentFactory& program, Terms terms) {
  if (!arguments.has("--env")) refuse("--replay needs --env, for the marginals");
  if (arguments.has("--save")) tell_user("note: --replay saves nothing, so --save is not used");
  const std::vector<Episode> runs = load_runs(
      arguments.required("--replay"), arguments.required("--env"), read_horizon(arguments), terms);
  terms.domain = read_domain(arguments, domain_of(runs));
  EarlyVerdict early(arguments);
  return early.rest_of(
      answer_of(arguments, conform_again(program, terms, runs, early.announcer())));
}

Answer run_conform(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  Terms terms = read_terms(arguments, effort);
  terms.domain = read_domain(arguments);

  if (!terms.policy->takes_features())
    arguments.forbid({"--features"},
                     "goes only with a policy that is given features, such as lin-ucb");
  if (arguments.program.empty()) refuse("name the program to judge after --");
  const AgentFactory program = read_capped_program(arguments, effort);
  if (arguments.has("--replay")) return replay(arguments, program, terms);

  arguments.forbid({"--env"}, "goes only with --replay");
  const auto saved_as = read_optional_stem(arguments, "banditcheck-failure");
  EarlyVerdict early(arguments);
  if (!saved_as)
    return early.rest_of(
        answer_of(arguments, conform(program, terms, early.announcer()).judgement));
  const std::string& stem = *saved_as;
  declare_output(stem + ".csv");
  declare_output(stem + ".json");
  Conformance found = conform(program, terms, early.announcer());
  if (found.witness.empty()) return early.rest_of(answer_of(arguments, found.judgement));

  save_runs(found.witness, stem, arguments.has("--delay"));
  const std::string line =
      (terms.policy->is_random || arguments.has("--host") ? audit_line : replay_command)(
          arguments, stem, found.witness.front().setup.horizon);
  found.judgement.notes.push_back(
      fmt::format("Saved as {0}.csv and {0}.json. To replay it:\n  {1}", stem, line));
  Answer answer = early.rest_of(answer_of(arguments, found.judgement));
  answer.json.insert(answer.json.end(),
                     {{"trace", stem + ".csv"}, {"environment", stem + ".json"}, {"replay", line}});
  return answer;
}

}  // namespace

Command conform_command() {
  return {"conform",
          "Find the first move where your program leaves a policy's definition",
          "conform --policy hac-ucb -- python3 my_policy.py",
          {{policy_option(Option::Times::once)},
           domain_options(),
           {rewards_option(), features_option(), batch_option(), delay_option()},
           leniency_options(),
           {{"--save", "STEM",
             "Save a failure as STEM.csv and STEM.json (default banditcheck-failure)"},
            no_save_option(),
            input_option("--replay", "Give the program only this saved trace's outcomes"),
            input_option("--env", "With --replay: the saved environment"),
            max_rounds_option(),
            no_explain_option(),
            threads_option(),
            timeout_option(),
            host_option(),
            seed_option(),
            false_alarm_option(),
            junit_option()}},
          run_conform,
          true};
}

}  // namespace banditcheck
