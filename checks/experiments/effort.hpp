#pragma once

#include <banditcheck/checks/simulation/run.hpp>
#include <banditcheck/checks/system/deadline.hpp>

#include <cstdint>

namespace banditcheck {

/// The settings that every sampled check shares.
struct Effort {
  std::uint64_t seed = 1;
  /// The chance, at most, that any interval of the check misses.
  double alpha = 1e-6;
  unsigned threads = 1;
  Count max_steps = default_max_steps;
  /// Where a check that stops early gives up.
  Count max_runs = 100'000;
  /// Such a check first looks after so many runs.
  Count first_runs = 32;
  /// Once it has a verdict, it goes on narrowing its interval until it has taken so many steps.
  Count sharpening_steps = 0;
  Deadline deadline = {};
  bool shows_progress = false;

  /// The same effort for one of `parts` checks that share this error probability.
  [[nodiscard]] Effort split(std::size_t parts) const {
    Effort part = *this;
    part.alpha /= static_cast<double>(parts);
    return part;
  }
};

}  // namespace banditcheck
