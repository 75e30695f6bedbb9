#pragma once

#include <algorithm>
#include <banditcheck/reference/rational.hpp>
#include <utility>

namespace banditcheck {

/// Chooses how long a leap to try, and how long to step when none is granted.
class LeapPace {
 public:
  /// A coarse pace doubles on success and halves on failure. Under a moving clock the longest leap
  /// changes slowly for thousands of leaps, and a fine pace stays near it.
  enum class Grain : bool { coarse, fine };

  LeapPace(Count shortest, Count longest_wait, Grain grain)
      : shortest_(shortest),
        longest_wait_(longest_wait),
        least_growth_(grain == Grain::fine ? 1.0 / 1024 : 1),
        least_cut_(grain == Grain::fine ? 1.0 / 16 : 0.5) {}

  [[nodiscard]] Count length() const { return static_cast<Count>(length_); }

  void note_leap(Count rounds) {
    if (rounds < length()) length_ = static_cast<double>(rounds);
    length_ *= 1 + growth_;
    growth_ = std::min(1.0, 1.5 * growth_);
    cut_ = least_cut_;
    wait_ = shortest_;
  }

  /// Returns the rounds to step before trying again, or 0 to try a shorter leap at once.
  Count note_refusal(Count rounds) {
    const auto shorter = static_cast<Count>(static_cast<double>(rounds) * (1 - cut_));
    growth_ = least_growth_;
    cut_ = std::min(0.5, 2 * cut_);
    if (shorter >= shortest_) {
      length_ = static_cast<double>(shorter);
      return 0;
    }
    if (least_growth_ < 1) length_ = static_cast<double>(shortest_);
    growth_ = std::max(least_growth_, 0.125);
    return std::exchange(wait_, std::min(2 * wait_, longest_wait_));
  }

 private:
  Count shortest_;
  Count longest_wait_;
  double least_growth_;
  double least_cut_;
  double length_ = static_cast<double>(shortest_);
  double growth_ = 1;
  double cut_ = least_cut_;
  Count wait_ = shortest_;
};

}  // namespace banditcheck
