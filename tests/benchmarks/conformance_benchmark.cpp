#include <banditcheck/checks/conformance/audit.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>
#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/formats/trace_writer.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

#include <benchmark/benchmark.h>

#include <filesystem>

#include "support/second_mutants.hpp"

namespace banditcheck {
namespace {

/// Whole runs on random Bernoulli environments with an exact guess, at the poster's horizons.
bool random_runs_catch(Agent& agent, const PolicySpec& policy, Count rounds) {
  const Referee referee{.policy = policy, .binary_rewards = true};
  Planner planner(policy, {.actions = {2, 20}, .contexts = {2, 12}, .horizon = {500, 5000}}, {}, 1);
  Branches ignored;
  for (std::uint64_t run = 0; rounds > 0; ++run) {
    Scenario scenario = planner.ordinary(0.6);
    scenario.aim = Scenario::Aim::none;
    scenario.frequencies = scenario.guess;
    scenario.quotas = {};
    scenario.rounds = std::min(rounds, scenario.horizon);
    rounds -= scenario.rounds;
    if (referee.play(agent, scenario, Random(1, 0, run), ignored).deviation) return true;
  }
  return false;
}

void kill_rate(benchmark::State& state, const std::string& name) {
  const Referee referee{parse_policy(name)};
  std::vector<std::pair<std::string, AgentFactory>> mutants;
  for (const KnownBug& bug : known_bugs(referee.policy.built_in())) {
    mutants.emplace_back("catalogue", [&, bug] {
      return std::make_unique<Mutant>(referee.policy.built_in(), bug.flaws);
    });
  }
  for (const SecondMutant& mutant : second_mutants()) {
    if (mutant.policy == name)
      mutants.emplace_back("second", [mutant] { return make_agent(mutant); });
  }
  Mutant correct(referee.policy.built_in(), {});
  const Count rounds = search(correct, referee, {}).rounds();
  state.counters["rounds"] = static_cast<double>(rounds);
  while (state.KeepRunning()) {
    for (const auto& [set, make] : mutants) {
      state.counters[set] += 1;
      state.counters[set + "_search"] += search(*make(), referee, {}).deviates() ? 1 : 0;
      state.counters[set + "_random"] +=
          random_runs_catch(*make(), referee.policy.built_in(), rounds) ? 1 : 0;
    }
  }
}

void audit_rows(benchmark::State& state, const std::string& name) {
  constexpr Count rows = 1'000'000;
  const std::string path = std::filesystem::temp_directory_path() / "banditcheck-benchmark.csv";
  const Environment environment = named_environment("poster-confounded", rows).environment;
  TraceWriter writer(path);
  Experiment(parse_contender(name), environment, rows, {}).run_logged(0, [&](const auto& outcome) {
    writer.write(outcome.action, outcome.context, *outcome.reward);
  });
  writer.commit();
  while (state.KeepRunning()) {
    const TraceLog trace(path, {environment.actions(), environment.contexts()}, environment.guess(),
                         {});
    benchmark::DoNotOptimize(audit(trace, parse_policy(name), {}));
  }
  state.SetItemsProcessed(rows * state.iterations());
  std::filesystem::remove(path);
}

bool add_all() {
  for (const std::string name : {"ucb", "c-ucb", "hac-ucb"}) {
    benchmark::RegisterBenchmark(("kill_rate/" + name).c_str(), kill_rate, name)->Iterations(1);
    benchmark::RegisterBenchmark(("audit/" + name).c_str(), audit_rows, name);
  }
  return true;
}

[[maybe_unused]] const bool added = add_all();

}  // namespace
}  // namespace banditcheck
