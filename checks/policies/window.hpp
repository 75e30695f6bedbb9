#pragma once

#include <banditcheck/reference/rational.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace banditcheck {

/// The last so many outcomes of a run.
template <class Outcome>
class Window {
 public:
  explicit Window(Count length = 0) : length_(static_cast<std::size_t>(length)) {}

  /// Returns the outcome that leaves it, once it is full.
  std::optional<Outcome> add(Outcome outcome) {
    if (held_.size() < length_) {
      held_.push_back(std::move(outcome));
      return {};
    }
    Outcome& oldest = held_[oldest_];
    oldest_ = oldest_ + 1 == length_ ? 0 : oldest_ + 1;
    return std::exchange(oldest, std::move(outcome));
  }

  [[nodiscard]] Count length() const { return static_cast<Count>(length_); }
  [[nodiscard]] std::size_t size() const { return held_.size(); }

 private:
  std::size_t length_;
  std::size_t oldest_ = 0;
  std::vector<Outcome> held_;
};

}  // namespace banditcheck
