#include <benchmark/benchmark.h>
#include "support/judging.hpp"
#include "support/random_policies.hpp"

namespace banditcheck {
namespace {

Judgement bet_on(const RandomVariant& variant, std::uint64_t seed, double alpha) {
  return verdict_on(random_policy(variant),
                    {.policy = read_policy(variant.policy), .seed = seed, .alpha = alpha});
}

/// Each seed takes the next of the correct variants.
void false_alarms(benchmark::State& state, double alpha) {
  const std::vector<RandomVariant> variants = correct_variants();
  std::uint64_t seed = 0;
  while (state.KeepRunning()) {
    ++seed;
    const Judgement judgement = bet_on(variants[seed % variants.size()], seed, alpha);
    state.counters[std::string(judgement.verdict())] += 1;
  }
}

void one_variant(benchmark::State& state, const RandomVariant& variant) {
  while (state.KeepRunning()) {
    const Judgement judgement = bet_on(variant, 1, 1e-6);
    state.SetLabel(std::string(judgement.verdict()) + " " +
                   join(judgement.mutants.value_or(MutantTally()).survivors, "; "));
    state.counters["rounds"] = static_cast<double>(judgement.rounds);
  }
}

bool add_chance_benchmarks() {
  benchmark::RegisterBenchmark("false_alarms/default", false_alarms, 1e-6)->Iterations(200);
  benchmark::RegisterBenchmark("false_alarms/tenth", false_alarms, 0.1)->Iterations(200);
  const auto add = [](const std::string& set, const std::vector<RandomVariant>& variants) {
    for (const RandomVariant& variant : variants) {
      const std::string name = "bets/" + set + "/" + variant.policy + "/" + variant.quirk;
      benchmark::RegisterBenchmark(name.c_str(), one_variant, variant)
          ->Iterations(1)
          ->Unit(benchmark::kSecond);
    }
  };
  add("correct", correct_variants());
  add("promised", promised_bugs());
  add("second", second_bugs());
  return true;
}

[[maybe_unused]] const bool added_chance_benchmarks = add_chance_benchmarks();

}  // namespace

}  // namespace banditcheck
