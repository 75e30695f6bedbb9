#include <algorithm>
#include <banditcheck/checks/statistics/betting.hpp>
#include <banditcheck/checks/statistics/chances.hpp>
#include <cmath>
#include <numbers>

namespace banditcheck {
namespace {

double least_chance(Frequency seen, double alpha) {
  std::vector<RepeatedValue> sample;
  if (seen.hits > 0) sample.push_back({1, seen.hits});
  if (seen.hits < seen.trials) sample.push_back({0, seen.trials - seen.hits});
  return betting_lower_bound(sample, alpha);
}

long double log_greatest_likelihood(Frequency seen) {
  const auto term = [&seen](Count times) {
    const auto count = static_cast<long double>(times);
    return times == 0 ? 0 : count * std::log(count / static_cast<long double>(seen.trials));
  };
  return term(seen.hits) + term(seen.trials - seen.hits);
}

}  // namespace

Interval chance_interval(Frequency seen, double alpha) {
  return {least_chance(seen, alpha / 2),
          1 - least_chance({seen.trials - seen.hits, seen.trials}, alpha / 2)};
}

Interval range_chance_interval(Frequency seen, double alpha) {
  // The Dvoretzky–Kiefer–Wolfowitz bound for both ends, with alpha/(n(n + 1)) spent on the size n.
  const auto n = static_cast<double>(seen.trials);
  const double error = std::sqrt(2 * (std::log(2 * n * (n + 1)) - std::log(alpha)) / n);
  return {std::max(0.0, seen.share() - error), std::min(1.0, seen.share() + error)};
}

double log_likelihood_ratio(Frequency first, Frequency second) {
  const Frequency pooled{first.hits + second.hits, first.trials + second.trials};
  return static_cast<double>(log_greatest_likelihood(first) + log_greatest_likelihood(second) -
                             log_greatest_likelihood(pooled));
}

double largest_error_of_frequencies(std::size_t kinds, Count trials, double alpha) {
  if (kinds == 1) return 0;
  // Hoeffding's inequality for each set of outcomes, with alpha/(n(n + 1)) spent on the size n.
  const auto n = static_cast<double>(trials);
  const double level =
      static_cast<double>(kinds) * std::numbers::ln2 + std::log(n * (n + 1)) - std::log(alpha);
  return std::min(2.0, std::sqrt(2 * level / n));
}

}  // namespace banditcheck
