#include <banditcheck/checks/policies/filter.hpp>

namespace banditcheck {
namespace {

/// Whether `margin` + `leeway` ≥ 0, where `exact()` gives the margin without error.
template <class Exact>
bool clears(double margin, double error, const Leeway& leeway, const Exact& exact) {
  const double total = margin + leeway.rounded;
  if (std::abs(total) > error + 4 * unit_roundoff * std::abs(leeway.rounded)) return total > 0;
  return (exact() + leeway.exact).sign() >= 0;
}

ExactReal exact_lead(const Position& position, Phase phase, Action action, Action rival) {
  const Tally& one = position.history.actions[action];
  const Tally& other = position.history.actions[rival];
  const bool are_twins = phase == Phase::pooled
                             ? position.guess[action] == position.guess[rival]
                             : one.divisor() == other.divisor() && one.sum == other.sum;
  return are_twins ? ExactReal() : position.index(phase, action) - position.index(phase, rival);
}

bool keeps_up(const Filter& filter, Phase phase, Action action, Action rival,
              const Leeway& leeway) {
  return clears(filter.scores.index(phase, action) - filter.scores.index(phase, rival),
                filter.scores.error(), leeway,
                [&] { return exact_lead(filter.position, phase, action, rival); });
}

}  // namespace

Action Filter::first_maximiser(Phase phase) const {
  static const Leeway none;
  Action best = 0;
  for (Action action = 1; action < scores.actions(); ++action) {
    if (!keeps_up(*this, phase, best, action, none)) best = action;
  }
  return best;
}

bool Filter::is_maximiser(Phase phase, Action action, const Leeway& leeway) const {
  const double safe = scores.index(phase, action) + leeway.rounded - 2 * scores.error();
  for (Action rival = 0; rival < scores.actions(); ++rival) {
    if (scores.index(phase, rival) < safe) continue;
    if (rival != action && !keeps_up(*this, phase, action, rival, leeway)) return false;
  }
  return true;
}

bool Filter::test_passes(const Leeway& leeway) const {
  const double safe = 2 * scores.error() - leeway.rounded;
  for (Action action = 0; action < scores.actions(); ++action) {
    const auto [lower, upper] = scores.test(action);
    if (lower > safe && upper > safe) continue;
    if (!clears(lower, scores.error(), leeway, [&] { return position.test(action).lower; }) ||
        !clears(upper, scores.error(), leeway, [&] { return position.test(action).upper; })) {
      return false;
    }
  }
  return true;
}

}  // namespace banditcheck
