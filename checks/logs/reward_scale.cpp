#include <banditcheck/checks/logs/reward_scale.hpp>

#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {

bool RewardScale::is_in_unscaled_range(const Rational& reward) const {
  // The ends were rounded as the reward is here.
  return unscaled_ && reward.to_double() >= unscaled_->low && reward.to_double() <= unscaled_->high;
}

void RewardScale::observe(const Rational& value, Count line, bool is_cost) {
  if (seen_ && value >= seen_->low && value <= seen_->high) return;
  if (unscaled_ && !is_in_unscaled_range(is_cost ? -value : value))
    refuse("the reward {} is outside --rewards{}", exact_text(is_cost ? -value : value),
           is_cost ? "; a reward is the negative of a cost" : "");
  if (given_ && (value < given_->low || value > given_->high))
    refuse("the value {} is outside --range", exact_text(value));
  seen_ = seen_ ? ValueRange{std::min(seen_->low, value), std::max(seen_->high, value)}
                : ValueRange{value, value};
  if (odd_line_ == 0 && (value < 0 || value > 1)) {
    odd_line_ = line;
    odd_value_ = value;
  }
}

std::optional<std::string> RewardScale::settle(const LogSummary& log) {
  is_cost_ = log.is_cost;
  if (unscaled_)
    return is_cost_ ? std::optional("the policy's reward is taken to be -cost") : std::nullopt;
  if (given_) {
    range_ = *given_;
  } else if (is_cost_ && seen_ && seen_->low >= -1 && seen_->high <= 0) {
    range_ = {-1, 0};
  } else if (odd_line_ != 0) {
    refuse_unscaled(log);
  }
  changes_values_ = is_cost_ || range_.low != 0 || range_.high != 1;
  if (!changes_values_) return {};
  return fmt::format("the policy's reward is taken to be {}, since {} [{}, {}]",
                     formula(is_cost_ ? "cost" : "reward"),
                     given_ ? "--range is" : "all costs are in", exact_text(range_.low),
                     exact_text(range_.high));
}

void RewardScale::refuse_unscaled(const LogSummary& log) const {
  const ValueRange seen = seen_.value_or(range_);
  refuse(
      "line {}: {}: {} is not between 0 and 1{}. The values run from {} to {}, and a policy is "
      "defined on rewards in [0, 1]. Scale them as your code did, with --range LOW..HIGH: the "
      "reward is then {} / (HIGH - LOW). If it scaled by these ends, give --range {}..{}. If it "
      "did not scale them, give --rewards LOW..HIGH",
      odd_line_, log.value_name, exact_text(odd_value_),
      is_cost_ ? ", nor are all costs in [-1, 0]" : "", exact_text(seen.low), exact_text(seen.high),
      is_cost_ ? "(HIGH - cost)" : "(reward - LOW)", exact_text(std::min(seen.low, Rational())),
      exact_text(std::max(seen.high, Rational())));
}

std::string RewardScale::formula(const std::string& name) const {
  const Rational offset = is_cost_ ? range_.high : -range_.low;
  const Rational width = range_.high - range_.low;
  std::string text = is_cost_ ? "-" + name : name;
  if (offset != 0) text = exact_text(offset) + (is_cost_ ? " - " : " + ") + name;
  if (width == 1) return text;
  return fmt::format("{} / {}", offset == 0 ? text : "(" + text + ")", exact_text(width));
}

const Rational& RewardScale::reward_of(const Rational& value, Rational& scratch) const {
  if (unscaled_) {
    scratch = is_cost_ ? -value : value;
    if (!is_in_unscaled_range(scratch)) refuse("the file changed while it was being read");
    return scratch;
  }
  if (changes_values_)
    scratch = (is_cost_ ? range_.high - value : value - range_.low) / (range_.high - range_.low);
  const Rational& reward = changes_values_ ? scratch : value;
  if (reward.sign() < 0 || reward.numerator() > reward.denominator())
    refuse("the file changed while it was being read");
  return reward;
}

}  // namespace banditcheck
