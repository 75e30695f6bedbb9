#include "support/generated/recent_tallies.hpp"

#include <cmath>
#include <numeric>

namespace banditcheck::generated {

RecentTallies::RecentTallies(const Circuit& circuit, Sheet& sheet, const Style& style, Fault fault,
                             std::size_t actions)
    : sheet_(sheet),
      sums_afresh_(!style.kept_window_total && fault != Fault::kWindowTotalNeverFalls),
      fault_(fault) {
  if (!circuit.window) return;
  length_ = sheet.value(*circuit.window)[0];
  if (fault == Fault::kWindowOneLonger) ++length_;
  if (fault == Fault::kWindowOneShorter) --length_;
  shares_.resize(actions);
}

void RecentTallies::add(Action action, double reward) {
  if (shares_.empty()) return;
  Share& share = shares_[action];
  share.rewards.push_back(reward);
  share.kept_total += reward;
  if (fault_ == Fault::kWindowForEachAction) {
    if (static_cast<double>(share.rewards.size()) > length_) drop_oldest_of(action);
  } else {
    order_.push_back(action);
    if (static_cast<double>(order_.size()) > length_) {
      drop_oldest_of(order_.front());
      if (order_.front() != action) publish(order_.front());
      order_.pop_front();
    }
  }
  publish(action);
}

void RecentTallies::drop_oldest_of(Action action) {
  Share& share = shares_[action];
  if (fault_ != Fault::kWindowTotalNeverFalls) share.kept_total -= share.rewards.front();
  share.rewards.pop_front();
}

void RecentTallies::publish(Action action) {
  const auto& [rewards, kept_total] = shares_[action];
  const double n = std::isnan(length_) ? length_ : static_cast<double>(rewards.size());
  double total = sums_afresh_ ? std::accumulate(rewards.begin(), rewards.end(), 0.0) : kept_total;
  if (std::isnan(length_)) total = length_;
  sheet_.stored(kRecentPlays)[action] = n;
  sheet_.stored(kRecentTotal)[action] = total;
  sheet_.stored(kRecentMean)[action] = n == 0 ? 0 : total / n;
}

}  // namespace banditcheck::generated
