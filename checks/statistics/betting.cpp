#include <banditcheck/checks/statistics/betting.hpp>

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

/// Whether bettors against "the mean is `mean`" have, on average, multiplied their wealth by 1/α.
bool rejects(const std::vector<RepeatedValue>& sample, double mean, double alpha) {
  static const std::vector<double> grid = stakes();
  double wealth = 0;
  for (const double stake : grid) {
    double log_wealth = std::log(alpha);
    for (const auto& [value, times] : sample) {
      log_wealth += static_cast<double>(times) * std::log1p(stake * (value - mean) / mean);
    }
    wealth += std::exp(log_wealth);
  }
  constexpr double rounding_allowance = 1.001;
  return wealth >= static_cast<double>(grid.size()) * rounding_allowance;
}

}  // namespace

double betting_lower_bound(const std::vector<RepeatedValue>& sample, double alpha) {
  if (sample.empty()) return 0;
  double rejected = 0;
  double kept = std::ranges::max(sample, {}, &RepeatedValue::value).value;
  // Every bettor's wealth falls as the mean rises, so the rejected means form an interval.
  for (int halving = 0; halving < 40 && kept > 0; ++halving) {
    const double middle = (rejected + kept) / 2;
    (rejects(sample, middle, alpha) ? rejected : kept) = middle;
  }
  return rejected;
}

}  // namespace banditcheck
