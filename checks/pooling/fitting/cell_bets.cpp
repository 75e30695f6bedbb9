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
    0.14, 0.14, 0.14, 0.14, 0.11, 0.07, 0.06, 0.05, 0.03, 0.02, 0.02, 0.02};
/// A stake above 1 could lose more than all, so these are played in exponential form.
constexpr std::array large_stakes{1.6, 2.4, 3.4, -1.6, -2.4, -3.4};
constexpr double share_of_a_large_stake = 0.01;

}  // namespace

void CellBets::add(double weight, std::span<const Surprise> events) {
  while (by_event_.size() < events.size())
    by_event_.emplace_back(Bettors{{}, lead_}).wealth.fill(1);
  for (std::size_t event = 0; event < events.size(); ++event) {
    Bettors& bettors = by_event_[event];
    const double gain = weight * events[event].excess;
    for (std::size_t i = 0; i < signed_stakes.size(); ++i)
      bettors.wealth[i] *= 1 + signed_stakes[i] * gain;
    bettors.weighted_guesses += weight * events[event].guess;
    bettors.weighted_hits += weight * (events[event].guess + events[event].excess);
    bettors.squared_weights += weight * weight;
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
  const auto from_drift = [&](double stake) {
    return std::abs(stake) * (largest_lead_ + (stake > 0 ? lead_ : bettors.first_lead));
  };
  long double total = 0;
  for (std::size_t i = 0; i < signed_stakes.size(); ++i) {
    const double stake = signed_stakes[i];
    const long double correction = stake * bettors.weighted_guesses - from_drift(stake);
    total += std::exp(correction) * bettors.wealth[i] * stake_shares[i % stake_sizes] / 2;
  }
  for (const double stake : large_stakes) {
    const long double log_wealth = stake * bettors.weighted_hits -
                                   stake * stake * bettors.squared_weights / 8 - from_drift(stake);
    total += share_of_a_large_stake * std::exp(std::min(log_wealth, 1000.0L));
  }
  return total;
}

}  // namespace banditcheck
