#pragma once

#include <banditcheck/reference/rational.hpp>

#include <vector>

namespace banditcheck {

struct RepeatedValue {
  double value;
  Count times;
};

/// A lower confidence bound on the mean of independent draws from one law on [0, 1]. The chance
/// that it *ever* exceeds the mean, at any sample size, is at most `alpha`. It stays valid if
/// values are rounded down. See docs/evidence.md.
double betting_lower_bound(const std::vector<RepeatedValue>& sample, double alpha);

}  // namespace banditcheck
