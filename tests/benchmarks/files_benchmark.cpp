#include "side_by_side.hpp"

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/simulation/formulas/file_simulator.hpp>

#include <fmt/format.h>

namespace banditcheck {
namespace {

constexpr Count short_horizon = 5000;

/// Of the catalogue, or else of tests/data/speed. The paper's policies play as their files.
PolicyFile file_named(const std::string& name) {
  return read_policy(catalogue().contains(name.substr(0, name.find(':')))
                         ? name
                         : BANDITCHECK_TESTS "/data/speed/" + name + ".json");
}

/// Gives the cost of a round in the next few runs.
auto cost_of_rounds(Experiment& experiment, Count horizon, Count runs = 4) {
  return [&experiment, horizon, runs] {
    const Count first = experiment.summary().regret.size;
    return cpu_nanoseconds([&] { experiment.run({first, first + runs}); }) /
           static_cast<double>(runs * horizon);
  };
}

/// The two regrets show that the loop plays the same policy.
void file_over_loop(benchmark::State& state, const std::string& name, PlainLoop loop,
                    const std::string& place) {
  constexpr Count runs = 4;
  const Environment environment = named_environment(place, short_horizon).environment;
  const PlainWorld world = plain_world(environment);
  Experiment experiment({name, file_named(name)}, environment, short_horizon, {});
  std::mt19937_64 engine(1);
  const double best = std::ranges::max(world.means);
  double regret = 0;
  const auto play_plainly = [&] {
    for (Count run = 0; run < runs; ++run) {
      const std::vector<double> pulls = loop(world, short_horizon, engine);
      for (Action action = 0; action < pulls.size(); ++action)
        regret += pulls[action] * (best - world.means[action]);
    }
  };
  report_ratio(state, cost_of_rounds(experiment, short_horizon, runs),
               [&] { return cpu_nanoseconds(play_plainly) / (runs * short_horizon); });
  state.counters["regret"] = experiment.summary().regret.mean();
  state.counters["loop_regret"] = regret / static_cast<double>(experiment.summary().regret.size);
}

/// What one long run on `simpson` costs, in rounds of the plain loop of `ucb` at K = 20.
void long_run_in_plain_rounds(benchmark::State& state, const std::string& name, Count horizon) {
  constexpr Count plain_runs = 20;
  const Environment environment = named_environment("simpson", horizon).environment;
  const PlainWorld world =
      plain_world(named_environment("poster-benign", short_horizon).environment);
  Experiment experiment({name, file_named(name)}, environment, horizon, {});
  const PlainLoop loop = catalogue_loops().at("ucb");
  std::mt19937_64 engine(1);
  const auto play_plainly = [&] {
    for (Count run = 0; run < plain_runs; ++run) loop(world, short_horizon, engine);
  };
  report_ratio(state, cost_of_rounds(experiment, 1, 1),
               [&] { return cpu_nanoseconds(play_plainly) / (plain_runs * short_horizon); });
  state.counters["steps"] = {static_cast<double>(experiment.steps()),
                             benchmark::Counter::kAvgIterations};
  state.counters["cut_short"] = static_cast<double>(experiment.summary().exhausted);
}

/// Without leaps, which would spare more rounds at one size than at the other.
void larger_over_smaller(benchmark::State& state, const std::string& name,
                         const std::string& larger) {
  constexpr Count horizon = 20'000;
  const PolicyFile policy = file_named(name);
  const Environment large = named_environment(larger, horizon).environment;
  const Environment small = named_environment("simpson:actions=20", horizon).environment;
  const std::array tables{OutcomeTable(large), OutcomeTable(small)};
  const auto cost_of_stepping = [](const FileGame& game) {
    return [&game, chance = std::make_shared<RandomOutcomes>(game.table, Random(1))] {
      return cpu_nanoseconds([&] { play(game, *chance, {.shortest_leap = 0}); }) / horizon;
    };
  };
  report_ratio(state, cost_of_stepping({policy, tables[0], horizon}),
               cost_of_stepping({policy, tables[1], horizon}));
}

bool add_file_benchmarks() {
  std::map<std::string, PlainLoop> loops = catalogue_loops();
  loops.merge(file_loops());
  loops.merge(later_loops());
  loops.merge(deployed_loops());
  for (const auto& [name, loop] : loops) {
    for (const std::string place : {"poster-benign", "poster-confounded"})
      add_benchmark(fmt::format("files/{}/{}", name, place), file_over_loop, name, loop, place);
    if (Contender{name, file_named(name)}.can_leap())
      add_benchmark("leaps/1e12/" + name, long_run_in_plain_rounds, name, 1'000'000'000'000);
    add_benchmark("file_growth/10K/" + name, larger_over_smaller, name, "simpson:actions=200");
    add_benchmark("file_growth/10Z/" + name, larger_over_smaller, name,
                  "simpson:actions=20,contexts=20");
  }
  for (const std::string name :
       {"ucb1", "moss", "ucb-v", "ucb-tuned", "kl-ucb", "hac-ucb", "ucb-plus", "guarded"})
    add_benchmark("leaps/1e15/" + name, long_run_in_plain_rounds, name, 1'000'000'000'000'000);
  return true;
}

[[maybe_unused]] const bool added_file_benchmarks = add_file_benchmarks();

}  // namespace
}  // namespace banditcheck
