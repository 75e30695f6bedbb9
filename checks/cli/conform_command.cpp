#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/judging/trace_log.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/formats/trace_writer.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <iostream>

namespace banditcheck {
namespace {

std::vector<Episode> read_runs(const Arguments& arguments, const Referee& referee) {
  if (!arguments.has("--env")) refuse("--replay needs --env, for the marginals");
  const auto horizon = read_horizon(arguments);
  const auto loaded =
      EnvironmentLoader(Rewards::optional).load(arguments.required("--env"), horizon);
  const Environment& environment = loaded->environment;
  const TraceLog trace(arguments.required("--replay"),
                       {environment.actions(), environment.contexts(),
                        referee.policy.uses_contexts(), loaded->actions, loaded->contexts},
                       environment.guess(), horizon);
  if (exact_table(make_setup(trace.guess(), 1).marginals) != trace.guess()) {
    refuse("--replay needs marginals that doubles hold exactly, as `conform` saves them");
  }
  std::vector<Episode> runs;
  trace.visit([&](const LoggedRound& round, const TraceReader& /*reader*/) {
    if (round.run == runs.size()) {
      runs.push_back({make_setup(*round.guess, round.horizon)});
      runs.back().setup.seed = static_cast<std::uint32_t>(referee.seed);
    }
    runs[round.run].rounds.push_back({round.action, round.context, round.reward.to_double()});
    return true;
  });
  return runs;
}

void save(const std::vector<Episode>& runs, const std::string& stem) {
  const RunSetup& setup = runs.front().setup;
  TraceWriter trace(stem + ".csv");
  for (std::size_t run = 0; run < runs.size(); ++run) {
    trace.start_run(static_cast<Count>(run));
    for (const auto& [action, context, reward] : runs[run].rounds) {
      trace.write(action, context, Rational::from_double(reward));
    }
  }
  const RewardTable unused(setup.actions, std::vector(setup.contexts, RewardLaw::bernoulli(0)));
  write_file(stem + ".json", environment_file_text({{exact_table(setup.marginals), unused}}));
  trace.commit();
}

std::string replay_command(const Arguments& arguments, const std::string& stem, Count horizon) {
  Strings words{"banditcheck", "conform",      "--replay",  stem + ".csv",
                "--env",       stem + ".json", "--horizon", std::to_string(horizon)};
  for (const char* name :
       {"--policy", "--tolerance", "--ties", "--warm-start", "--seed", "--timeout"}) {
    if (arguments.has(name)) words.insert(words.end(), {name, arguments.required(name)});
  }
  words.emplace_back("--");
  words.insert(words.end(), arguments.program.begin(), arguments.program.end());
  return shell_command(words);
}

Answer run_conform(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const Domain domain = read_domain(arguments);
  const Referee referee{parse_policy(arguments.required("--policy")), read_leniency(arguments),
                        domain.binary_rewards, effort.seed, effort.deadline};
  if (arguments.program.empty()) refuse("name the program to judge after --");
  if (arguments.has("--env") && !arguments.has("--replay")) refuse("--env goes only with --replay");
  const AgentFactory program = read_program(arguments, effort);
  Conformance found = arguments.has("--replay")
                          ? conform_on(program, referee, read_runs(arguments, referee))
                          : conform(program, referee, domain);
  Json::Object saved;
  if (!found.witness.empty()) {
    const std::string stem = arguments.text("--save").value_or("banditcheck-failure");
    save(found.witness, stem);
    const std::string replay = replay_command(arguments, stem, found.witness.front().setup.horizon);
    found.judgement.notes.push_back(
        fmt::format("Saved as {0}.csv and {0}.json. To replay it:\n  {1}", stem, replay));
    saved = {{"trace", stem + ".csv"}, {"environment", stem + ".json"}, {"replay", replay}};
  }
  if (found.judgement.breakdown && arguments.has("--json")) {
    std::cerr << "banditcheck: " << *found.judgement.breakdown << '\n';
  }
  Answer answer = answer_with(found.judgement);
  answer.json.insert(answer.json.end(), saved.begin(), saved.end());
  return answer;
}

}  // namespace

Command conform_command() {
  return {"conform",
          "Find the first move where your program leaves a policy's definition",
          "conform --policy hac-ucb -- python3 my_policy.py",
          {{policy_option(Option::Times::once)},
           domain_options(),
           leniency_options(),
           {{"--save", "STEM",
             "Save a failure as STEM.csv and STEM.json (default banditcheck-failure)"},
            {"--replay", "TRACE", "Give the program only this saved failure's outcomes"},
            {"--env", "FILE", "With --replay: the saved environment"},
            timeout_option(),
            seed_option(),
            junit_option()}},
          run_conform,
          true};
}

}  // namespace banditcheck
