#include "plain_loops.hpp"

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace banditcheck {
namespace {

struct Load {
  std::string policy;
  std::string environment;
  Count horizon = 5000;
  Count runs = 200;
  unsigned threads = 1;
  decltype(&plain_ucb) plain_loop = plain_ucb;

  /// Wall-clock nanoseconds for each round, set-up included.
  [[nodiscard]] double cost(const Environment& built) const {
    const Deadline watch;
    Experiment(parse_contender(policy), built, horizon, {.threads = threads}).run({0, runs});
    return 1e9 * watch.elapsed() / static_cast<double>(runs * horizon);
  }
  [[nodiscard]] Environment build() const {
    return named_environment(environment, horizon).environment;
  }
};

/// Times two loads in turn, so that a busy machine slows both alike.
template <class First, class Second>
void report_ratio(benchmark::State& state, const First& first, const Second& second) {
  std::array<double, 2> totals{};
  while (state.KeepRunning()) totals = {totals[0] + first(), totals[1] + second()};
  state.counters["first_ns"] = {totals[0], benchmark::Counter::kAvgIterations};
  state.counters["second_ns"] = {totals[1], benchmark::Counter::kAvgIterations};
  state.counters["ratio"] = totals[0] / totals[1];
}

void plain_over_simulator(benchmark::State& state, const Load& load) {
  const Environment environment = load.build();
  std::vector<double> means;
  for (const Rational& mean : environment.means()) means.push_back(mean.to_double());
  std::mt19937_64 engine(1);
  const auto plain = [&] {
    const Deadline watch;
    for (Count run = 0; run < load.runs; ++run) {
      benchmark::DoNotOptimize(load.plain_loop(means, load.horizon, engine));
    }
    return 1e9 * watch.elapsed() / static_cast<double>(load.runs * load.horizon);
  };
  report_ratio(state, plain, [&] { return load.cost(environment); });
}

void first_over_second(benchmark::State& state, const Load& first, const Load& second) {
  const Environment one = first.build();
  const Environment other = second.build();
  report_ratio(state, [&] { return first.cost(one); }, [&] { return second.cost(other); });
}

void longest_run(benchmark::State& state, const std::string& name) {
  constexpr Count horizon = 1'000'000'000'000'000;
  const Environment environment = named_environment(name, horizon).environment;
  Experiment experiment(parse_contender("hac-ucb"), environment, horizon, {});
  for (Count run = 0; state.KeepRunning(); ++run) experiment.run({run, run + 1});
  state.counters["steps"] = {static_cast<double>(experiment.steps()),
                             benchmark::Counter::kAvgIterations};
}

/// What a run at T = 10¹⁵ on `simpson` costs, in rounds of the plain loop at K = 20.
void leaps_in_plain_rounds(benchmark::State& state, const Contender& contender) {
  constexpr Count horizon = 1'000'000'000'000'000;
  constexpr Count plain_rounds = 1'000'000;
  const Environment environment = named_environment("simpson", horizon).environment;
  Experiment experiment(contender, environment, horizon, {});
  std::vector<double> means;
  for (const Rational& mean : named_environment("poster-benign", 5000).environment.gaps())
    means.push_back(0.7 - mean.to_double());
  std::mt19937_64 engine(1);
  Count runs = 0;
  const auto whole_run = [&] {
    const Deadline watch;
    experiment.run({runs, runs + 1});
    ++runs;
    return 1e9 * watch.elapsed();
  };
  const auto plain_round = [&] {
    const Deadline watch;
    for (Count played = 0; played < plain_rounds; played += 5000)
      benchmark::DoNotOptimize(plain_ucb(means, 5000, engine));
    return 1e9 * watch.elapsed() / plain_rounds;
  };
  report_ratio(state, whole_run, plain_round);
  state.counters["steps"] = {static_cast<double>(experiment.steps()),
                             benchmark::Counter::kAvgIterations};
  state.counters["cut_short"] = static_cast<double>(experiment.summary().exhausted);
}

template <class Body, class... Inputs>
void add(const std::string& name, Body body, const Inputs&... inputs) {
  benchmark::RegisterBenchmark(name.c_str(), body, inputs...)
      ->Unit(benchmark::kMillisecond)
      ->MinTime(1);
}

bool add_all() {
  for (const std::string name : {"simpson", "masked", "misled"})
    add("longest_run/" + name, longest_run, name);
  const std::string own_file = BANDITCHECK_TESTS "/data/stored/policy-format-1.json";
  for (const std::string policy : {"ucb1", "moss", "ucb-v", "ucb-tuned", "kl-ucb"})
    add("leaps/" + policy, leaps_in_plain_rounds, parse_contender(policy));
  add("leaps/hac-ucb-file", leaps_in_plain_rounds, Contender{"", read_policy("hac-ucb")});
  add("leaps/own-file", leaps_in_plain_rounds, parse_contender(own_file));
  for (const std::string environment : {"poster-benign", "poster-confounded"}) {
    const std::string prefix = "files/" + environment + "/";
    for (const std::string policy : {"moss", "ucb-v", "ucb-tuned"})
      add(prefix + policy, plain_over_simulator, Load{policy, environment});
    add(prefix + "own-file", plain_over_simulator, Load{own_file, environment});
    for (const auto& [policy, loop] :
         {std::pair<std::string, decltype(&plain_ucb)>{"thompson", plain_thompson},
          {"epsilon-greedy", plain_epsilon_greedy},
          {"exp3", plain_exp3}})
      add(fmt::format("randomised/{}/{}", environment, policy), plain_over_simulator,
          Load{.policy = policy, .environment = environment, .runs = 40, .plain_loop = loop});
  }
  for (const std::string policy : {"ucb", "c-ucb", "hac-ucb-star"}) {
    add("speed/poster-benign/" + policy, plain_over_simulator, Load{policy, "poster-benign"});
    add("speed/poster-confounded/" + policy, plain_over_simulator,
        Load{policy, "poster-confounded"});
    const Load base{policy, "poster-confounded"};
    add("growth/10K/" + policy, first_over_second, Load{policy, "poster-confounded:actions=200"},
        base);
    add("growth/10Z/" + policy, first_over_second, Load{policy, "simpson:actions=20,contexts=20"},
        Load{policy, "simpson:actions=20"});
    add("growth/10T/" + policy, first_over_second, Load{policy, base.environment, 50'000}, base);
    add("growth/10runs/" + policy, first_over_second, Load{policy, base.environment, 5000, 2000},
        base);
  }
  add("growth/K=100000/ucb", first_over_second,
      Load{"ucb", "poster-confounded:actions=100000", 5'000'000, 1},
      Load{"ucb", "poster-confounded"});
  add("threads/1_over_2", first_over_second, Load{"ucb", "poster-benign", 5000, 4000, 1},
      Load{"ucb", "poster-benign", 5000, 4000, 2});
  return true;
}

[[maybe_unused]] const bool added = add_all();

}  // namespace
}  // namespace banditcheck
