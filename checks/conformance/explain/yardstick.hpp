#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

// Some policy or bug fits almost any short log. So an explanation must also account for the moves
// better than a predictor that knows no policy. Costs are in nats. These throw `OutOfTime`.

/// Of stating one change, or one fitted number.
inline constexpr double price_of_a_step = 6;

class Yardstick {
 public:
  /// It measures on an excerpt. The terms must outlive it.
  Yardstick(const Episodes& runs, const Terms& terms);

  /// That of the predictor: a softmax of some plain facts about each action, fitted to these very
  /// moves.
  [[nodiscard]] double cost() const { return cost_; }
  /// Minus the logarithm of the chance that it gives to the moves, and the price of its steps.
  [[nodiscard]] double cost_of(const Explanation& found) const;
  [[nodiscard]] bool is_met_by(const Explanation& found) const;

 private:
  Episodes excerpt_;
  const Terms& terms_;
  double cost_;
};

}  // namespace banditcheck
