#include <benchmark/benchmark.h>
#include <banditcheck/checks/pooling/fitting/benignity_test.hpp>
#include <support/logs.hpp>

namespace banditcheck {
namespace {

constexpr int logs = 2000;

// The test gets nine tenths of `fit`'s --alpha.

void fit_false_alarms(benchmark::State& state, const char* policy) {
  for ([[maybe_unused]] const auto pass : state) {
    int alarms = 0;
    for (Count run = 0; run < logs; ++run)
      alarms += test_benignity(benign_log(policy, 5000, run), 0.09) ? 1 : 0;
    state.counters["alarms"] = alarms;
    state.counters["logs"] = logs;
  }
}
BENCHMARK_CAPTURE(fit_false_alarms, ucb, "ucb")->Iterations(1);
BENCHMARK_CAPTURE(fit_false_alarms, c_ucb, "c-ucb")->Iterations(1);
BENCHMARK_CAPTURE(fit_false_alarms, epsilon_greedy, "epsilon-greedy")->Iterations(1);

void fit_power(benchmark::State& state) {
  for ([[maybe_unused]] const auto pass : state) {
    Random random(2);
    int found = 0;
    for (int log = 0; log < logs; ++log)
      found += test_benignity(log_with_one_odd_cell(random), 0.9e-6) ? 1 : 0;
    state.counters["found"] = found;
    state.counters["logs"] = logs;
  }
}
BENCHMARK(fit_power)->Iterations(1);

}  // namespace

}  // namespace banditcheck
