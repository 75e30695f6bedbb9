#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/formats/trace_writer.hpp>
#include <banditcheck/checks/logs/trace_log.hpp>

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <filesystem>

#include "support/generated/generated_case.hpp"
#include "support/generated_terms.hpp"
#include "support/judging.hpp"

namespace banditcheck {
namespace {

/// Whole runs on random Bernoulli environments with an exact guess, at the poster's horizons.
bool random_runs_catch(Agent& agent, const PolicyFile& policy, Count rounds) {
  const Terms terms{policy, {}, {{2, 20}, {2, 12}, {500, 5000}, true}};
  Planner planner(terms, terms.domain, Random(1));
  const auto judge = make_judge(terms);
  Player player(agent, terms);
  while (judge->progress().rounds < rounds && !judge->deviates()) {
    Scenario scenario = planner.ordinary(0.6);
    scenario.aim = Scenario::Aim::none;
    scenario.frequencies = scenario.guess;
    scenario.rounds = scenario.horizon;
    player.play(scenario, judge.get());
  }
  return judge->deviates();
}

void kill_rate(benchmark::State& state, const std::string& name) {
  const Terms terms{read_policy(name)};
  std::vector<std::pair<std::string, AgentFactory>> bugs;
  for (const NamedFlaws& bug : named_flaws(parse_policy(name)))
    bugs.emplace_back("known", plain_code(name, bug.flaws));
  for (const SecondMutant& mutant : second_mutants()) {
    if (mutant.policy == name) bugs.emplace_back("second", code_of(mutant));
  }
  const Count rounds = verdict_on(plain_code(name), terms).rounds;
  state.counters["rounds"] = static_cast<double>(rounds);
  while (state.KeepRunning()) {
    for (const auto& [set, make] : bugs) {
      state.counters[set] += 1;
      state.counters[set + "_search"] += is_caught(make, terms) ? 1 : 0;
      state.counters[set + "_random"] += random_runs_catch(*make(), terms.policy, rounds) ? 1 : 0;
    }
  }
}

/// Counts the verdicts, and prints the seed of each file that did not get the best one.
void generated_files(benchmark::State& state, GeneratedCase (*case_of)(std::uint64_t),
                     std::uint64_t seed) {
  const auto count = [&](const std::string& program, const Judgement& judgement,
                         const std::string& best) {
    state.counters[program + "_" + judgement.verdict()] += 1;
    if (judgement.verdict() != best)
      fmt::print(stderr, "seed {}: the {} program {}\n", seed, program, judgement.verdict());
  };
  for (; state.KeepRunning(); ++seed) {
    const GeneratedCase generated = case_of(seed);
    const Terms terms = terms_of(generated);
    count("correct", verdict_on(generated.correct, terms), "conforms");
    if (!generated.bug.empty()) count("buggy", verdict_on(generated.buggy, terms), "deviates");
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
    benchmark::DoNotOptimize(audit(trace, {read_policy(name)}));
  }
  state.SetItemsProcessed(rows * state.iterations());
  std::filesystem::remove(path);
}

bool add_conformance_benchmarks() {
  for (const std::string name : {"ucb", "c-ucb", "hac-ucb"}) {
    benchmark::RegisterBenchmark(("kill_rate/" + name).c_str(), kill_rate, name)->Iterations(1);
    benchmark::RegisterBenchmark(("audit/" + name).c_str(), audit_rows, name);
  }
  for (std::uint64_t first = 1; first < 4000; first += 250)
    benchmark::RegisterBenchmark(fmt::format("generated/from_{}", first).c_str(), generated_files,
                                 generated_case, first)
        ->Iterations(250);
  for (std::uint64_t first = 5001; first < 6000; first += 50)
    benchmark::RegisterBenchmark(fmt::format("deployed/from_{}", first).c_str(), generated_files,
                                 deployed_case, first)
        ->Iterations(50);
  return true;
}

[[maybe_unused]] const bool added_conformance_benchmarks = add_conformance_benchmarks();

}  // namespace

}  // namespace banditcheck
