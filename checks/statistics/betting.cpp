#include <banditcheck/checks/statistics/betting.hpp>

#include <boost/math/tools/toms748_solve.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {
namespace {

/// The shares of its wealth that each bettor stakes. Bold ones win when runs agree, and timid
/// ones when there are many runs.
std::vector<double> stakes() {
  std::vector<double> result{1, 0.97, 0.9, 0.75};
  for (int halvings = 1; halvings <= 12; ++halvings) result.push_back(std::ldexp(1, -halvings));
  return result;
}

/// At least 0 if bettors against "the mean is `mean`" have, on average, multiplied their wealth by
/// 1/α. It is the logarithm of the factor by which they exceed that.
double evidence_against(const std::vector<RepeatedValue>& sample, double mean, double alpha) {
  static const std::vector<double> grid = stakes();
  std::vector<double> log_wealths(grid.size());
  for (std::size_t bettor = 0; bettor < grid.size(); ++bettor) {
    for (const auto& [value, times] : sample) {
      log_wealths[bettor] +=
          static_cast<double>(times) * std::log1p(grid[bettor] * (value - mean) / mean);
    }
  }
  const double richest = std::ranges::max(log_wealths);
  double shares = 0;
  for (const double log_wealth : log_wealths) shares += std::exp(log_wealth - richest);
  constexpr double rounding_allowance = 1.001;
  return richest + std::log(alpha) +
         std::log(shares / (static_cast<double>(grid.size()) * rounding_allowance));
}

}  // namespace

double betting_lower_bound(const std::vector<RepeatedValue>& sample, double alpha) {
  if (sample.empty()) return 0;
  const double largest = std::ranges::max(sample, {}, &RepeatedValue::value).value;
  const double step = std::ldexp(largest, -40);
  if (step == 0) return 0;
  // Every bettor's wealth falls as the mean rises, so the rejected means form an interval.
  const auto evidence = [&](double mean) { return evidence_against(sample, mean, alpha); };
  const double at_step = evidence(step);
  if (!(at_step > 0)) return 0;
  std::uintmax_t most_tries = 200;
  // The low end of the bracket is always a rejected mean.
  return boost::math::tools::toms748_solve(
             evidence, step, largest, at_step, evidence(largest),
             [step](double low, double high) { return high - low <= step; }, most_tries)
      .first;
}

}  // namespace banditcheck
