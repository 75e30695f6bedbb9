#include <banditcheck/reference/phases.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

/// ⌈√square⌉, but no more than the horizon, which no action's pulls can pass.
Count ceiling_of_root(const Rational& square, Count horizon) {
  Integer root = sqrt(square.floor());
  if (Rational(root) * root < square) ++root;
  return std::min(root, Integer(horizon)).get_si();
}

/// round(√square + 1), with halves going to the even neighbour.
Count rounded_root_plus_one(const Rational& square) {
  const Count below = Integer(sqrt(square.floor())).get_si();
  const Rational half_way = below + Rational(1, 2);
  const auto side = square <=> half_way * half_way;
  const bool rounds_up = std::is_gt(side) || (std::is_eq(side) && below % 2 == 0);
  return below + (rounds_up ? 2 : 1);
}

}  // namespace

Schedule::Schedule(const PolicySpec& policy, std::size_t actions, Count horizon)
    : actions_(static_cast<Count>(actions)),
      horizon_(horizon),
      checks_guess_(policy.family == Family::hac_ucb),
      runs_test_(policy.is_adaptive()) {
  const Rational unit_squared = Rational(horizon) / actions / actions;  // (√T/K)²
  if (policy.family == Family::hac_ucb) {
    const Rational step_squared = policy.explore * policy.explore * unit_squared;
    first_pulls_ = ceiling_of_root(16 * step_squared, horizon);
    second_pulls_ = ceiling_of_root(step_squared, horizon);
  } else if (policy.family == Family::hac_ucb_star) {
    first_pulls_ = rounded_root_plus_one(unit_squared);
  } else if (policy.family == Family::ucb) {
    first_pulls_ = policy.unseen == Unseen::first ? 1 : 0;
    main_phase_ = Phase::per_action;
  } else if (policy.family == Family::constant) {
    main_phase_ = Phase::fixed;
  }
}

}  // namespace banditcheck
