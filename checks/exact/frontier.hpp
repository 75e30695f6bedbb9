#pragma once

#include <banditcheck/checks/exact/state_budget.hpp>
#include <banditcheck/theorems/trade_off.hpp>

#include <vector>

namespace banditcheck {

/// One policy's regrets on a needle pair.
struct RegretPair {
  Rational benign;
  Rational decoyed;

  [[nodiscard]] Rational weighted(const Rational& weight) const {
    return weight * benign + (1 - weight) * decoyed;
  }
  bool operator==(const RegretPair&) const = default;
};

/// The regrets of a policy that reaches the least w·R(ν) + (1 − w)·R(ν^a) of all policies,
/// randomised ones included. Throws `BudgetSpent`.
RegretPair best_response(const NeedlePair& pair, Count horizon, const Rational& weight,
                         StateBudget& budget);

/// Every corner of the trade-off curve, in rising order of benign regret.
std::vector<RegretPair> trade_off_curve(const NeedlePair& pair, Count horizon, StateBudget& budget);

}  // namespace banditcheck
