#include <algorithm>
#include <banditcheck/checks/pooling/fitting/cell_bets.hpp>
#include <cmath>

namespace banditcheck {
namespace {

/// Bold stakes find large differences in few rows, and timid ones small differences in many.
constexpr std::array<double, 2 * CellBets::stake_sizes> signed_stakes{
    1,  0.85,  0.7,  0.55,  0.4,  0.28,  0.18,  0.1,  0.05,  0.02,  0.008,  0.003,
    -1, -0.85, -0.7, -0.55, -0.4, -0.28, -0.18, -0.1, -0.05, -0.02, -0.008, -0.003};
/// Of the starting wealth, for each size of stake. Half goes on each sign.
constexpr std::array<double, CellBets::stake_sizes> stake_shares{
    0.14, 0.14, 0.14, 0.14, 0.12, 0.09, 0.07, 0.05, 0.04, 0.03, 0.02, 0.02};

}  // namespace

void CellBets::add(double weight, std::span<const Surprise> events) {
  while (by_event_.size() < events.size())
    by_event_.emplace_back(Bettors{{}, lead_, 0}).wealth.fill(1);
  for (std::size_t event = 0; event < events.size(); ++event) {
    Bettors& bettors = by_event_[event];
    const double gain = weight * events[event].excess;
    for (std::size_t i = 0; i < signed_stakes.size(); ++i)
      bettors.wealth[i] *= 1 + signed_stakes[i] * gain;
    bettors.weighted_guesses += weight * events[event].guess;
  }
  lead_ += weight;
  largest_lead_ = std::max(largest_lead_, lead_);
  if (++rows_ % 64 == 0) keep_in_range();
}

// A row at most doubles a wealth, and throwing wealth away is always fair.
void CellBets::keep_in_range() {
  for (Bettors& bettors : by_event_) {
    for (double& wealth : bettors.wealth) wealth = wealth < 1e-250 ? 0 : std::min(wealth, 1e280);
  }
}

long double CellBets::wealth(std::size_t event) const {
  if (event >= by_event_.size()) return 0;
  const Bettors& bettors = by_event_[event];
  long double total = 0;
  for (std::size_t i = 0; i < signed_stakes.size(); ++i) {
    const double stake = signed_stakes[i];
    const double from_drift = largest_lead_ + (stake > 0 ? lead_ : bettors.first_lead);
    const long double correction = stake * bettors.weighted_guesses - std::abs(stake) * from_drift;
    total += std::exp(correction) * bettors.wealth[i] * stake_shares[i % stake_sizes] / 2;
  }
  return total;
}

}  // namespace banditcheck
