#pragma once

#include <algorithm>
#include <banditcheck/reference/policy.hpp>
#include <cmath>
#include <numeric>
#include <vector>

namespace banditcheck {

/// The wealth of a team of bettors, who between them are given at most 1. It comes in instalments,
/// so that a bettor who lost early can still win on a mistake that shows late.
class Purse {
 public:
  explicit Purse(std::size_t bettors) : wealths_(bettors) {}

  void begin_round() {
    constexpr Count rounds_between = 256;
    if (rounds_++ % rounds_between != 0) return;
    // The sum of n^(−5/4) over all n is 4.5951…
    const double instalment = std::pow(static_cast<double>(++instalments_), -1.25) / 4.6;
    for (double& wealth : wealths_) wealth += instalment / static_cast<double>(wealths_.size());
    total_ = std::reduce(wealths_.begin(), wealths_.end());
  }

  /// The bettor stakes a share of its wealth, and a stake of 1 returns `payoff`.
  void settle(std::size_t bettor, double payoff, double share = 1) {
    const double gain = wealths_[bettor] * share * (payoff - 1);
    wealths_[bettor] += gain;
    total_ += gain;
  }

  [[nodiscard]] double total() const { return total_; }
  [[nodiscard]] const std::vector<double>& wealths() const { return wealths_; }

 private:
  std::vector<double> wealths_;
  double total_ = 0;
  Count rounds_ = 0;
  Count instalments_ = 0;
};

}  // namespace banditcheck
