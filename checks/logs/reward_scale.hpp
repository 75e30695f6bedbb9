#pragma once

#include <banditcheck/checks/logs/log_file.hpp>
#include <banditcheck/checks/policies/reward_range.hpp>

namespace banditcheck {

struct ValueRange {
  Rational low;
  Rational high;
};

/// Turns a log's rewards or costs into the rewards that a policy saw.
class RewardScale {
 public:
  /// `given` is the range that the user says the policy was scaled to.
  /// Within `unscaled`, it saw a reward as it is, and a cost as its negative.
  RewardScale(std::optional<ValueRange> given, std::optional<RewardRange> unscaled)
      : given_(std::move(given)), unscaled_(unscaled) {}

  /// To be told each value, and then `settle`d.
  void observe(const Rational& value, Count line, bool is_cost);
  /// Refuses if the scale is not plain from the values. Returns a note, unless they stay as they
  /// are.
  std::optional<std::string> settle(const LogSummary& log);

  /// Returns `value` itself, or `scratch`.
  const Rational& reward_of(const Rational& value, Rational& scratch) const;

 private:
  [[noreturn]] void refuse_unscaled(const LogSummary& log) const;
  [[nodiscard]] bool is_in_unscaled_range(const Rational& reward) const;
  [[nodiscard]] std::string formula(const std::string& name) const;

  std::optional<ValueRange> given_;
  std::optional<RewardRange> unscaled_;
  std::optional<ValueRange> seen_;
  /// Of the first value outside [0, 1].
  Count odd_line_ = 0;
  Rational odd_value_;
  ValueRange range_{0, 1};
  bool is_cost_ = false;
  bool changes_values_ = false;
};

}  // namespace banditcheck
