#pragma once

#include <banditcheck/checks/policies/lateness.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace banditcheck {

/// Outcomes that are on their way. Those that are due together come in the order of their moves.
template <class Outcome>
class PendingOutcomes {
 public:
  struct Entry {
    /// The round after which it is learned.
    Count due;
    /// That of its move.
    Count round;
    Outcome outcome;
  };

  void add(Entry entry) {
    if (entry.due == never_learned) return;
    heap_.push_back(std::move(entry));
    std::ranges::push_heap(heap_, is_later);
  }
  [[nodiscard]] bool has_due(Count rounds) const {
    return !heap_.empty() && heap_.front().due <= rounds;
  }
  Entry take() {
    std::ranges::pop_heap(heap_, is_later);
    Entry entry = std::move(heap_.back());
    heap_.pop_back();
    return entry;
  }

  /// The earliest comes first, and the rest in no order.
  [[nodiscard]] std::span<const Entry> entries() const { return heap_; }
  Outcome& earliest() { return heap_.front().outcome; }

 private:
  static bool is_later(const Entry& one, const Entry& other) {
    return one.due != other.due ? one.due > other.due : one.round > other.round;
  }

  std::vector<Entry> heap_;
};

}  // namespace banditcheck
