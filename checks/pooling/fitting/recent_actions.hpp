#pragma once

#include <algorithm>
#include <vector>

namespace banditcheck {

/// Weighs each row of a context against the `length` rows before it. For an action, a row's weight
/// is 1 if the row has that action and 0 if not, less the action's share of those earlier rows.
/// So the sum of its weights so far, its lead, stays between 0 and (`length` + 1)/2.
class RecentActions {
 public:
  explicit RecentActions(std::size_t length) : length_(length) {}

  /// Calls `visit(action, weight)` for each action for which this row's weight is not 0.
  template <class Visit>
  void add(std::size_t played, const Visit& visit) {
    auto own = std::ranges::find(present_, played, &Presence::action);
    if (own == present_.end()) own = present_.insert(own, {played, 0});
    for (const auto& [action, rows] : present_) {
      const double weight =
          (action == played ? 1 : 0) - static_cast<double>(rows) / static_cast<double>(length_);
      if (weight != 0) visit(action, weight);
    }
    ++own->rows;
    if (ring_.size() < length_) return ring_.push_back(played);
    const auto leaving = std::ranges::find(present_, ring_[oldest_], &Presence::action);
    if (--leaving->rows == 0) present_.erase(leaving);
    ring_[oldest_] = played;
    oldest_ = (oldest_ + 1) % length_;
  }

 private:
  struct Presence {
    std::size_t action;
    std::size_t rows;
  };

  std::size_t length_;
  std::vector<std::size_t> ring_;
  std::size_t oldest_ = 0;
  std::vector<Presence> present_;
};

}  // namespace banditcheck
