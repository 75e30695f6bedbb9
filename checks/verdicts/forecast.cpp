#include <banditcheck/checks/statistics/chances.hpp>
#include <banditcheck/checks/statistics/sample.hpp>
#include <banditcheck/checks/system/progress.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/checks/verdicts/forecast.hpp>
#include <banditcheck/checks/verdicts/sequential.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace banditcheck {
namespace {

constexpr Count most_forecast_runs = 1'000'000'000'000;

Count up_to_two_digits(double count) {
  const double unit = std::pow(10.0, std::max(0.0, std::floor(std::log10(count)) - 1));
  return std::llround(std::ceil(count / unit) * unit);
}

}  // namespace

std::optional<Count> fewest_runs(const std::function<bool(Count)>& is_enough) {
  std::vector<Count> counts{1, 2, 3, 4, 5, 6, 7, 8, 9};
  for (Count unit = 1; 100 * unit <= most_forecast_runs; unit *= 10) {
    for (Count digits = 10; digits < 100; ++digits) counts.push_back(digits * unit);
  }
  const auto found = std::ranges::partition_point(counts, std::not_fn(is_enough));
  return found == counts.end() ? std::nullopt : std::optional(*found);
}

std::optional<Count> fewest_runs_to_support(const RegretStatement& statement, double bound,
                                            double range, double alpha) {
  Sample best{.range = range};
  best.add(statement.side == Side::at_most ? 0 : range);
  return fewest_runs([&](Count runs) {
    if (const auto& chance = statement.quantile)
      return chance_interval({runs, runs}, alpha / 2).low > chance->to_double();
    return holds(compare(best.foreseen_interval(runs, alpha), statement.side, bound));
  });
}

Count runs_within_budget(double steps_per_run, const Effort& effort) {
  const double runs =
      budget_in_longest_runs * static_cast<double>(effort.max_steps) / std::max(1.0, steps_per_run);
  return std::min(effort.max_runs, std::max(effort.first_runs, up_to_two_digits(runs)));
}

std::string flags_that_allow(Count runs, double steps_per_run, const Effort& effort) {
  const Count ample = std::min(up_to_two_digits(2 * static_cast<double>(runs)), most_forecast_runs);
  const double steps = std::min(static_cast<double>(ample) * steps_per_run / budget_in_longest_runs,
                                static_cast<double>(limits::horizon));
  Strings flags;
  if (ample > effort.max_runs) flags.push_back("--max-runs " + short_count(ample));
  if (steps > static_cast<double>(effort.max_steps))
    flags.push_back("--max-steps " + short_count(up_to_two_digits(steps)));
  return join(flags, " ");
}

std::optional<std::string> describe_pace(std::optional<Count> runs_needed, Count played,
                                         double seconds, Count steps, const Effort& effort) {
  constexpr double worth_saying = 10;
  const double steps_per_run = static_cast<double>(steps) / static_cast<double>(played);
  const auto time_for = [&](Count runs) {
    return seconds * static_cast<double>(runs) / static_cast<double>(played);
  };
  const Count allowed = runs_within_budget(steps_per_run, effort);
  const Count needed =
      std::max(runs_needed.value_or(allowed), std::min(effort.first_runs, allowed));
  if (time_for(needed) - seconds < worth_saying) return {};

  std::string text =
      runs_needed ? fmt::format("a verdict needs about {} runs like these, which take about {}.",
                                with_commas(needed), rough_duration(time_for(needed)))
                  : "no number of runs like these would give a verdict.";
  if (runs_needed && needed <= allowed) return text;
  text += fmt::format(" Sampling gives up after about {} runs, which take about {}.",
                      with_commas(allowed), rough_duration(time_for(allowed)));
  if (!runs_needed) return text;
  return text + fmt::format(" To go on, give {}.", flags_that_allow(needed, steps_per_run, effort));
}

}  // namespace banditcheck
