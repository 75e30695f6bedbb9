#pragma once

#include <chrono>
#include <limits>

namespace banditcheck {

/// A stopwatch that starts when it is made, with an optional limit.
class Deadline {
 public:
  Deadline() = default;
  explicit Deadline(double seconds) : limit_(seconds) {}

  [[nodiscard]] double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  [[nodiscard]] double seconds_left() const { return limit_ - elapsed(); }
  [[nodiscard]] bool passed() const { return seconds_left() <= 0; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double limit_ = std::numeric_limits<double>::infinity();
};

}  // namespace banditcheck
