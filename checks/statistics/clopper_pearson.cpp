#include <banditcheck/checks/formula/special_functions.hpp>
#include <banditcheck/checks/statistics/clopper_pearson.hpp>

#include <algorithm>

namespace banditcheck {

Interval clopper_pearson(Count successes, Count trials, double alpha) {
  const auto hits = static_cast<double>(successes);
  const auto misses = static_cast<double>(trials - successes);
  const double low = hits == 0 ? 0 : beta_quantile(hits, misses + 1, alpha / 2, false);
  const double high = misses == 0 ? 1 : beta_quantile(hits + 1, misses, alpha / 2, true);
  // A quantile may be rounded either way.
  constexpr double allowance = 1e-9;
  return {low * (1 - allowance), std::min(1.0, high * (1 + allowance))};
}

}  // namespace banditcheck
