#include <benchmark/benchmark.h>
#include <support/pilots.hpp>

namespace banditcheck {
namespace {

void fit_false_alarms(benchmark::State& state) {
  for ([[maybe_unused]] const auto pass : state) {
    // Ten of each kind, of which the shortest has 1,000 rows and the longest 64,000.
    for (std::size_t number = 0; number < 720; ++number) {
      const LogStudy study =
          study_of(benign_log(number, std::size_t{1000} << (number / 72 % 7)), 1e-6);
      const bool is_steady = trend_of_log(number) == Trend::steady;
      state.counters["logs"] += 1;
      state.counters["unsafe_at_0.1"] += study.least_alpha <= 0.1 ? 1 : 0;
      state.counters["unsafe"] += study.difference ? 1 : 0;
      state.counters["steady_totals_differ"] += is_steady && study.totals_differ ? 1 : 0;
      state.counters[is_steady ? "steady" : "drifting"] += 1;
      state.counters[is_steady ? "false_drifts" : "drifts_found"] += study.drift ? 1 : 0;
    }
  }
}
BENCHMARK(fit_false_alarms)->Iterations(1);

void fit_false_alarms_backwards(benchmark::State& state) {
  for ([[maybe_unused]] const auto pass : state) {
    Random random(3);
    for (std::size_t number = 0; number < 200; ++number) {
      GeneratedLog log = benign_log(number % 2 == 0 ? Logger::ucb : Logger::stay_with_a_winner,
                                    Trend::steady, Payment::one, 10'000, random);
      std::ranges::reverse(log);
      const LogStudy study = study_of(log, 1e-6);
      state.counters["logs"] += 1;
      state.counters["unsafe_at_0.1"] += study.least_alpha <= 0.1 ? 1 : 0;
      state.counters["unsafe"] += study.difference ? 1 : 0;
    }
  }
}
BENCHMARK(fit_false_alarms_backwards)->Iterations(1);

void fit_false_alarms_in_doubtful_order(benchmark::State& state, bool is_backwards,
                                        Count rows_a_day) {
  for ([[maybe_unused]] const auto pass : state) {
    for (std::size_t number = 0; number < 144; ++number) {
      GeneratedLog log = benign_log(number, 10'000);
      if (is_backwards) std::ranges::reverse(log);
      const LogStudy study = study_of(log, 1e-6, rows_a_day);
      state.counters["logs"] += 1;
      state.counters["unsafe_at_0.1"] += study.least_alpha <= 0.1 ? 1 : 0;
      state.counters["unsafe"] += study.difference ? 1 : 0;
    }
  }
}
BENCHMARK_CAPTURE(fit_false_alarms_in_doubtful_order, backwards, true, 0)->Iterations(1);
BENCHMARK_CAPTURE(fit_false_alarms_in_doubtful_order, three_dates, false, 4000)->Iterations(1);

void fit_power(benchmark::State& state, int logs, GeneratedLog (*make)(Random&)) {
  for ([[maybe_unused]] const auto pass : state) {
    Random random(2);
    for (int log = 0; log < logs; ++log)
      state.counters["found"] += study_of(make(random), 1e-6).difference ? 1 : 0;
    state.counters["logs"] = logs;
  }
}
BENCHMARK_CAPTURE(fit_power, odd_cell, 2000, log_with_one_odd_cell)->Iterations(1);
BENCHMARK_CAPTURE(fit_power, revenue, 100, [](Random& random) {
  return revenue_log(0.5, random);
})->Iterations(1);

void fit_advice(benchmark::State& state) {
  constexpr Count horizon = 1'000'000;
  for ([[maybe_unused]] const auto pass : state) {
    for (std::size_t number = 0; number < 100; ++number) {
      Random random(5, 0, number);
      const Environment truth = pilot_environment(number, random);
      const auto rows = static_cast<std::size_t>(1000 * std::pow(100, random.uniform()));
      const Logger::Kind policy = number % 4 < 2 ? Logger::uniform : Logger::greedy;
      const LogStudy study = study_of(pilot_log(truth, policy, rows, random), 1e-6);
      const Advice advice = advise(study, horizon, {});
      state.counters["pilots"] += 1;
      state.counters["told_more_rows"] += advice.more_rows ? 1 : 0;
      if (!advice.policy) continue;
      state.counters["advised"] += 1;
      state.counters[advised_policies[*advice.policy]] += 1;
      state.counters["wrong"] += is_wrong_choice(*advice.policy, truth, horizon) ? 1 : 0;
    }
  }
}
BENCHMARK(fit_advice)->Iterations(1);

}  // namespace

}  // namespace banditcheck
