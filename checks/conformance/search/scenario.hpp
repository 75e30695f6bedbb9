#pragma once

#include <banditcheck/checks/conformance/judging/coverage.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace banditcheck {

using Grid = std::vector<std::vector<double>>;

/// The nearest multiple of 2⁻³⁰ in [0, 1]. Doubles hold these, and long sums of them, exactly.
inline double on_grid(double value) {
  return std::round(std::clamp(value, 0.0, 1.0) * 0x1p30) * 0x1p-30;
}

/// The point that is `share` of the way from one list of numbers to another.
inline std::vector<double> blend(std::vector<double> from, const std::vector<double>& to,
                                 double share) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] += share * (to[i] - from[i]);
  return from;
}

/// The adversary's plan for one run.
struct Scenario {
  enum class Aim : std::uint8_t {
    /// Outcomes are drawn from `frequencies` and `rewards`, with no steering.
    none,
    /// Spells of chance alternate with spells that bring the two highest indices together.
    near_ties,
    /// One action keeps a narrow lead for nearly the whole run.
    streak,
    /// A margin of `target` is brought to its threshold, and perhaps across it.
    threshold
  };

  Grid guess;
  Count horizon = 0;
  /// Where the run is ended, if nothing ends it sooner.
  Count rounds = 0;
  /// By action and context: how often it comes up, and its mean reward.
  Grid frequencies = {};
  Grid rewards = {};
  /// If not empty, the contexts that each action gives in each of the two exploration steps.
  std::array<std::vector<std::vector<Count>>, 2> quotas = {};

  Aim aim = Aim::near_ties;
  Action target = 0;
  Threshold threshold = {};
  /// How far from a boundary to stop.
  double distance = 0;
};

}  // namespace banditcheck
