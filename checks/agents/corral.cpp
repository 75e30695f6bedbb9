#include <banditcheck/checks/agents/corral.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace banditcheck {

void Corral::start(const RunSetup& setup) {
  if (setup.horizon < 2) throw std::invalid_argument("corral needs a horizon of at least 2");
  setup_ = setup;
  random_ = Random(setup.seed);
  round_ = 0;
  const auto horizon = static_cast<double>(setup.horizon);
  const double rate = 1 / (240 * std::sqrt(2 * horizon) * std::pow(std::log(horizon), 1.5));
  bases_[causal] = {.arms = std::vector<Arm>(setup.contexts), .rate = rate};
  bases_[plain] = {.arms = std::vector<Arm>(setup.actions), .rate = rate};
}

Action Corral::choose() {
  drawn_ = random_.uniform() < bases_[causal].smoothed ? causal : plain;
  const Base& base = bases_[drawn_];
  const double spread = base.threshold * std::log(++round_);
  const double root = std::sqrt(4 * spread);
  indices_.clear();
  for (const Arm& arm : base.arms) {
    indices_.push_back(arm.mean + (root + 4.0 / 3 * spread * arm.inverse_root) * arm.inverse_root);
  }
  if (drawn_ == plain) {
    return static_cast<Action>(std::ranges::max_element(indices_) - indices_.begin());
  }
  Action best = 0;
  double best_index = -1;
  for (Action action = 0; action < setup_.actions; ++action) {
    const double pooled =
        std::inner_product(indices_.begin(), indices_.end(), setup_.marginals[action].begin(), 0.0);
    if (pooled > best_index) {
      best = action;
      best_index = pooled;
    }
  }
  return best;
}

void Corral::observe(Action action, Context context, double reward) {
  Base& base = bases_[drawn_];
  const double chance =
      variant_ == Variant::mended ? base.smoothed : std::clamp(base.weight, 1e-8, 1 - 1e-8);
  Arm& arm = base.arms[drawn_ == causal ? context : action];
  arm.sum += reward / chance;
  arm.mean = arm.sum / ++arm.count;
  arm.inverse_root = 1 / std::sqrt(arm.count);
  reweigh((1 - reward) / chance);
  smooth();
}

// The new weights are 1/(a − η₁λ) and 1/(b − η₂λ). That they sum to 1 is the quadratic
// (a − 1 − η₁λ)(b − 1 − η₂λ) = 1, and only its smaller root leaves both positive.
void Corral::reweigh(double loss) {
  Base& drawn = bases_[drawn_];
  Base& other = bases_[1 - drawn_];
  const double ratio = other.rate / drawn.rate;
  const double lead =
      ratio * (other.weight / drawn.weight + drawn.rate * loss) - drawn.weight / other.weight;
  const double root = std::sqrt(lead * lead + 4 * ratio);
  const double odds_against = lead > 0 ? (lead + root) / (2 * ratio) : 2 / (root - lead);
  drawn.weight = 1 / (1 + odds_against);
  other.weight = odds_against / (1 + odds_against);
}

void Corral::smooth() {
  const auto horizon = static_cast<double>(setup_.horizon);
  const double kept = (1 - 1 / horizon) * bases_[causal].weight;
  const double floor = 1 / (2 * horizon);
  bases_[causal].smoothed = variant_ == Variant::mended ? kept + floor : kept * floor;
  bases_[plain].smoothed = 1 - bases_[causal].smoothed;
  for (Base& base : bases_) {
    if (1 / base.smoothed <= base.threshold) continue;
    base.threshold = 2 / base.smoothed;
    base.rate *= std::exp(1 / std::log(horizon));
    if (variant_ == Variant::as_published) bases_[causal].rate = bases_[plain].rate = base.rate;
  }
}

}  // namespace banditcheck
