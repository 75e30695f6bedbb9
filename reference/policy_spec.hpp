#pragma once

#include <banditcheck/reference/environment.hpp>

#include <cstdint>

namespace banditcheck {

enum class Family : std::uint8_t { ucb, c_ucb, hac_ucb, hac_ucb_star, c_ucb_2, constant };
/// What stands inside the logarithm of a width.
enum class Clock : std::uint8_t { horizon, round, completed };
/// Whether an unplayed action counts as played once, or comes before all others.
enum class Unseen : std::uint8_t { clamp, first };

/// A deterministic policy with its options. Those of other families stay at their defaults.
struct PolicySpec {
  Family family = Family::ucb;

  // `ucb` and `c-ucb`: b = √(scale·ln(clock)/N). Only `ucb` has `Unseen::first`.
  Rational scale = 1;
  Clock clock = Clock::horizon;
  Unseen unseen = Unseen::clamp;

  // `hac-ucb`: multipliers of s and of both exploration lengths.
  Rational slack = 1;
  Rational explore = 1;

  // `constant`.
  Action action = 0;

  /// The usual library form of UCB.
  static PolicySpec ucb1() {
    return {.scale = 2, .clock = Clock::completed, .unseen = Unseen::first};
  }

  /// Whether the policy runs HAC-UCB's test.
  [[nodiscard]] bool is_adaptive() const {
    return family == Family::hac_ucb || family == Family::hac_ucb_star;
  }
  [[nodiscard]] bool uses_contexts() const {
    return family != Family::ucb && family != Family::constant;
  }
  bool operator==(const PolicySpec&) const = default;
};

}  // namespace banditcheck
