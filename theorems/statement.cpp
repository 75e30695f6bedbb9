#include <banditcheck/reference/benign.hpp>
#include <banditcheck/reference/indices.hpp>
#include <banditcheck/theorems/statement.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {
namespace {

ExactReal slack_in(const Situation& at) {
  return paper_slack(at.environment.actions(), at.environment.contexts(), at.horizon);
}

}  // namespace

Sizes::Sizes(const Situation& situation)
    : T(static_cast<double>(situation.horizon)),
      K(static_cast<double>(situation.environment.actions())),
      Z(static_cast<double>(situation.environment.contexts())),
      L(std::log(T)),
      epsilon(situation.environment.guess_error().to_double()),
      s(slack_in(situation).to_double()) {
  for (const Rational& mean : situation.environment.means()) means.push_back(mean.to_double());
  for (const Rational& exact : situation.environment.gaps()) {
    const double gap = gaps.emplace_back(exact.to_double());
    max_gap = std::max(max_gap, gap);
    if (gap > 0 && (min_gap == 0 || gap < min_gap)) min_gap = gap;
  }
}

Hypothesis benign() {
  return {"the environment is conditionally benign",
          [](const Situation& at) { return is_benign(at.environment); }};
}

Hypothesis long_horizon() {
  return {"T ≥ 25K²", [](const Situation& at) {
            return at.horizon >= 25 * power(at.environment.actions(), 2);
          }};
}

Hypothesis exact_guess() {
  return {"the guess is exact",
          [](const Situation& at) { return at.environment.guess_error() == 0; }};
}

Hypothesis guess_within_slack() {
  return {"ε ≤ s", [](const Situation& at) {
            return (slack_in(at) - at.environment.guess_error()).sign() >= 0;
          }};
}

Hypothesis slack_at_most(const Rational& limit) {
  return {"s ≤ " + limit.to_string(),
          [limit](const Situation& at) { return (slack_in(at) - limit).sign() <= 0; }};
}

Hypothesis witness(const std::string& family) {
  return {"the environment is " + family,
          [family](const Situation& at) { return at.family == family; }};
}

}  // namespace banditcheck
