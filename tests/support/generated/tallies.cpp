#include "support/generated/tallies.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace banditcheck::generated {

Tallies::Tallies(Sheet& sheet, const Style& style, Fault fault, const RunSetup& setup)
    : sheet_(sheet),
      style_(style),
      fault_(fault),
      by_action_(setup.actions),
      by_context_(setup.contexts),
      pairs_(setup.actions * setup.contexts) {}

void Tallies::note_move(Action action) {
  ++sheet_.stored(kPendingMoves)[action];
  if (fault_ == Fault::kPendingAsFailures) publish_action(action);
}

void Tallies::add(Action action, Context context, double reward) {
  --sheet_.stored(kPendingMoves)[action];
  if (fault_ == Fault::kRoundedRewards) reward = std::round(reward);
  if (fault_ == Fault::kZeroRewardsUncounted && reward == 0 && by_action_[action].count > 0) return;
  if (fault_ == Fault::kPreviousContext) std::swap(context, previous_context_);

  add_reward(by_action_[action], reward);
  publish_action(action);
  if (fault_ == Fault::kContextsPast8Ignored && context >= 8) return;
  add_reward(by_context_[context], reward);
  publish(by_context_[context], kContextVisits, context);

  const std::size_t actions = by_action_.size();
  ++pairs_[context * actions + action];
  double* frequency = sheet_.stored(kFrequency);
  for (std::size_t cell = action; cell < pairs_.size(); cell += actions) {
    frequency[cell] = pairs_[cell] / by_action_[action].count;
  }
}

void Tallies::add_reward(Moments& moments, double reward) const {
  if (fault_ == Fault::kCountStopsAt255 && moments.count == 255) return;
  ++moments.count;
  moments.total += reward;
  moments.squares += reward * reward;
  const double deviation = reward - moments.running_mean;
  moments.running_mean += deviation / moments.count;
  moments.squared_deviations += deviation * (reward - moments.running_mean);
}

void Tallies::publish_action(Action action) {
  Moments moments = by_action_[action];
  if (fault_ == Fault::kPendingAsFailures) {
    moments.count += sheet_.stored(kPendingMoves)[action];
    moments.running_mean = moments.total / moments.count;
  }
  publish(moments, kActionPlays, action);
}

void Tallies::publish(const Moments& moments, Wire count, std::size_t cell) {
  const double n = moments.count;
  double mean = style_.running_mean ? moments.running_mean : moments.total / n;
  double variance = style_.welford ? moments.squared_deviations / n
                                   : std::max(0.0, moments.squares / n - mean * mean);
  if (fault_ == Fault::kMeanOverOneMore) mean = moments.total / (n + 1);
  if (fault_ == Fault::kSampleVariance && n > 1) variance *= n / (n - 1);
  sheet_.stored(count)[cell] = n;
  sheet_.stored(count + 1)[cell] = moments.total;
  sheet_.stored(count + 2)[cell] = mean;
  sheet_.stored(count + 3)[cell] = variance;
}

}  // namespace banditcheck::generated
