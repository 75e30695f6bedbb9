#include <banditcheck/checks/simulation/paper/widths.hpp>

namespace banditcheck {

Widths::Widths(const PolicySpec& policy, std::size_t actions, std::size_t contexts, Count horizon)
    : family_(policy.family),
      clock_(policy.clock),
      contexts_(static_cast<double>(contexts)),
      moves_(policy.clock != Clock::horizon || policy.family == Family::c_ucb_2),
      root_(moves_ ? std::sqrt(policy.scale.to_double())
                   : estimate(policy, {}, horizon, 1).width.to_double()),
      slack_(banditcheck::slack(policy, actions, contexts, horizon).to_double()) {
  constexpr Count most_tabulated = 8192;
  for (Count round = 1; moves_ && round <= std::min(horizon, most_tabulated); ++round)
    first_factors_.push_back(moving_factor(round));
}

double Widths::moving_factor(Count round) const {
  if (family_ == Family::c_ucb_2) {
    const auto t = static_cast<double>(round);
    return std::sqrt(std::log(contexts_ * t * t) / (2 * t));
  }
  return root_ * std::sqrt(std::log(static_cast<double>(clock_reading(clock_, 0, round))));
}

}  // namespace banditcheck
