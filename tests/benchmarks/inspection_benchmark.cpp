#include <benchmark/benchmark.h>
#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/pooling/inspection/inspection.hpp>
#include <numeric>

namespace banditcheck {
namespace {

/// Reads and inspects 1000 × 10 rows that were normalised in doubles, as x/sum(w) does.
void inspect_rows_of_doubles(benchmark::State& state) {
  Random random(1);
  std::vector<std::vector<double>> weights(1000, std::vector<double>(10));
  for (auto& row : weights) {
    for (double& weight : row) weight = random.uniform();
    const double total = std::reduce(row.begin(), row.end());
    for (double& weight : row) weight /= total;
  }
  const std::string file =
      Json(Json::Object{{"marginals", weights}, {"rewards", weights}}).pretty();
  while (state.KeepRunning()) benchmark::DoNotOptimize(inspect(parse_environment_file(file), {}));
}

BENCHMARK(inspect_rows_of_doubles)->Unit(benchmark::kMillisecond);

}  // namespace

}  // namespace banditcheck
