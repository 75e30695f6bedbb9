#include <banditcheck/checks/statistics/clopper_pearson.hpp>

#include <boost/math/distributions/binomial.hpp>

#include <algorithm>

namespace banditcheck {

Interval clopper_pearson(Count successes, Count trials, double alpha) {
  if (trials == 0) return {0, 1};
  using Binomial = boost::math::binomial_distribution<double>;
  const auto n = static_cast<double>(trials);
  const auto k = static_cast<double>(successes);
  // Boost's bounds are one-sided, and may be rounded either way.
  constexpr double allowance = 1e-9;
  return {Binomial::find_lower_bound_on_p(n, k, alpha / 2) * (1 - allowance),
          std::min(1.0, Binomial::find_upper_bound_on_p(n, k, alpha / 2) * (1 + allowance))};
}

}  // namespace banditcheck
