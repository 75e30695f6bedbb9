#pragma once

#include <banditcheck/reference/rational.hpp>
#include <string>
#include <vector>

namespace banditcheck {

class Json;

/// How the values of a log map to rewards in [0, 1].
struct Units {
  /// Of the log's column.
  std::string name;
  /// The values that the rewards 0 and 1 stand for. They differ.
  Rational zero;
  Rational one;

  [[nodiscard]] bool is_cost() const { return one < zero; }
  [[nodiscard]] bool are_rewards() const { return zero == 0 && one == 1; }
  [[nodiscard]] Rational reward_of(const Rational& value) const {
    return (value - zero) / (one - zero);
  }
  [[nodiscard]] Rational value_of(const Rational& reward) const {
    return zero + reward * (one - zero);
  }
  /// What a regret of 1 is in the log's units.
  [[nodiscard]] double span() const { return abs(one - zero).to_double(); }
  /// Says what the rewards 0 and 1 stand for.
  [[nodiscard]] std::string sentence() const;
  [[nodiscard]] Json json() const;
};

/// What a fitted environment remembers of its log.
struct LogOrigin {
  /// Rows, by action and context.
  std::vector<std::vector<Count>> counts;
  Units units;
  /// Whether the test found the log not benign, at `alpha`.
  bool is_unsafe;
  double alpha;
  double least_alpha;
  bool drifts;
  /// Why pooling is unsafe or unknown, and which policy to run, as `fit` worded them.
  std::string reason;
  std::string advice;

  [[nodiscard]] const char* pooling() const { return is_unsafe ? "unsafe" : "unknown"; }
  /// For whoever computes with the numbers.
  [[nodiscard]] std::string caution() const;
  [[nodiscard]] Json json() const;
};

/// Throws `std::invalid_argument` with the place and the cause.
LogOrigin read_log_origin(const Json& object, std::size_t actions, std::size_t contexts);

}  // namespace banditcheck
