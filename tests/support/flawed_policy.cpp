#include "support/flawed_policy.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace banditcheck {

using enum Flaws::Slip;

FlawedPolicy::FlawedPolicy(PolicySpec policy, const Flaws& flaws)
    : policy_(std::move(policy)), flaws_(flaws), scale_(policy_.scale.to_double()) {}

void FlawedPolicy::start(const RunSetup& setup) {
  setup_ = setup;
  guess_ = setup.marginals;
  visits_.assign(setup.actions, std::vector<double>(setup.contexts));
  pulls_.assign(setup.actions, 0);
  indices_.assign(setup.actions, 0);
  if (!has(no_reset)) actions_ = contexts_ = {};
  const Arm fresh{.count = has(counts_from_one) ? 1.0 : 0.0};
  actions_.resize(setup.actions, fresh);
  contexts_.resize(setup.contexts, fresh);
  round_ = 1;
  has_switched_ = false;
  plan_exploration();
}

void FlawedPolicy::plan_exploration() {
  const auto actions = static_cast<double>(setup_.actions);
  const auto horizon = static_cast<double>(setup_.horizon);
  const double unit = policy_.explore.to_double() * std::sqrt(horizon) / actions;
  const auto pulls = [this](double exact, bool is_floored) {
    if (has(steps_plus_one)) return std::floor(exact) + 1;
    return is_floored ? std::floor(exact) : std::ceil(exact);
  };
  double first = 0;
  double second = 0;
  if (policy_.family == Family::hac_ucb) {
    first = pulls(flaws_.first_step * unit, has(first_step_floored));
    second = pulls(flaws_.second_step * unit, has(second_step_floored));
    slack_ = policy_.slack.to_double() * std::pow(actions, flaws_.slack_actions) *
             std::pow(static_cast<double>(setup_.contexts), flaws_.slack_contexts) *
             std::pow(std::log(horizon), flaws_.slack_log) *
             std::pow(horizon, flaws_.slack_horizon);
  } else if (policy_.family == Family::hac_ucb_star) {
    first = has(halves_round_up) ? std::round(unit + 1) : std::nearbyint(unit + 1);
    if (has(star_ceiling)) first = std::ceil(unit);
  }
  first_end_ = first * actions;
  second_end_ = (first + second) * actions;
}

void FlawedPolicy::tally(Arm& arm, double reward) const {
  if (has(rewards_truncated)) reward = std::trunc(reward);
  if (has(zero_reward_uncounted) && reward == 0) return;
  arm.running_mean += (reward - arm.running_mean) / std::max(1.0, arm.count);
  arm.count += 1;
  arm.sum += reward;
  arm.last_round = round_;
}

void FlawedPolicy::observe(Action action, Context context, double reward) {
  tally(actions_[action], reward);
  if (!has(contexts_skip_exploration) || round_ > second_end_) tally(contexts_[context], reward);
  visits_[action][context] += 1;
  pulls_[action] += 1;
  const double check_round = has(guess_checked_late) ? second_end_ : first_end_;
  if (policy_.family == Family::hac_ucb && round_ == check_round) check_guess();
  round_ += 1;
}

double FlawedPolicy::mean(const Arm& arm) const {
  const double count = std::max(1.0, arm.count);
  if (has(integer_division)) return std::floor(arm.sum / count);
  if (has(mean_with_old_count)) return arm.running_mean;
  if (has(divided_twice)) return arm.sum / count / count;
  return arm.sum / (has(divided_by_round) ? round_ : count);
}

double FlawedPolicy::width(const Arm& arm) const {
  double count = std::max(1.0, arm.count);
  const double round = has(stale_indices) ? arm.last_round + 1 : round_;
  double clock = policy_.clock == Clock::completed ? std::max(1.0, round - 1) : round;
  if ((policy_.clock == Clock::horizon) != has(other_clock))
    clock = static_cast<double>(setup_.horizon);
  clock += flaws_.clock_shift;
  if (has(round_and_count_swapped)) std::swap(clock, count);
  if (has(log_of_count)) clock = count;
  if (has(scale_inside_log)) clock *= scale_;
  const double scale = has(scale_inside_log) || has(scale_dropped) ? 1 : scale_;
  const double square = flaws_.scale_factor * scale * std::log(clock) / count;
  return has(no_root) ? square : std::sqrt(square);
}

Estimate<double> FlawedPolicy::estimate(const Arm& arm) const {
  if (arm.count == 0) {
    if (has(unseen_without_bonus)) return {0, 0};
    if (has(unseen_nan)) return {std::numeric_limits<double>::quiet_NaN(), 0};
    if (has(unseen_infinite) || policy_.unseen == Unseen::first) return {0, 1e200};
  }
  return {mean(arm), width(arm)};
}

double FlawedPolicy::read(const std::vector<std::vector<double>>& guess, Action action,
                          Context z) const {
  const std::size_t contexts = setup_.contexts;
  const std::size_t flat =
      has(transposed_marginals) ? z * setup_.actions + action : action * contexts + z;
  return guess[flat / contexts][flat % contexts];
}

Estimate<double> FlawedPolicy::pooled(const std::vector<std::vector<double>>& guess,
                                      Action action) const {
  const std::size_t contexts = setup_.contexts;
  const std::size_t terms =
      has(contexts_loop_over_actions) ? std::min(contexts, setup_.actions) : contexts;
  Estimate<double> sum{};
  for (Context z = 0; z < terms; ++z)
    sum = pool(sum, read(guess, action, z), context_estimates_[z]);
  if (policy_.family == Family::c_ucb_2) sum.width = imbalance_bonus(action);
  return sum;
}

double FlawedPolicy::imbalance_bonus(Action action) const {
  double imbalance = 0;
  for (Context z = 0; z < setup_.contexts; ++z) {
    double least = 1;
    for (Action other = 0; other < setup_.actions; ++other)
      least = std::min(least, read(guess_, other, z));
    if (least > 0) imbalance += read(guess_, action, z) / least;
  }
  const double t = round_ + flaws_.clock_shift;
  const double contexts = has(clock_without_contexts) ? 1 : static_cast<double>(setup_.contexts);
  const double square = flaws_.scale_factor * std::log(contexts * t * t) / (2 * t);
  return (has(no_imbalance) ? 1 : imbalance) * (has(no_root) ? square : std::sqrt(square));
}

void FlawedPolicy::check_guess() {
  auto observed = visits_;
  std::vector<bool> is_far;
  for (Action a = 0; a < setup_.actions; ++a) {
    double distance = 0;
    for (Context z = 0; z < setup_.contexts; ++z) {
      const double difference = std::abs((observed[a][z] /= pulls_[a]) - guess_[a][z]);
      distance =
          has(guess_by_largest_entry) ? std::max(distance, difference) : distance + difference;
    }
    is_far.push_back(distance > flaws_.keep_slacks * slack_);
  }
  const auto far = std::count(is_far.begin(), is_far.end(), true);
  bool replaces = has(guess_needs_all_far) ? far == std::ssize(is_far) : far > 0;
  if (has(guess_checks_first_action)) replaces = is_far.front();
  for (Action a = 0; replaces && a < setup_.actions; ++a) {
    if (is_far[a] || !has(guess_replaces_one_row)) guess_[a] = observed[a];
  }
}

bool FlawedPolicy::test_fails() const {
  std::size_t failures = 0;
  const Action first = leader();
  for (Action a = 0; a < setup_.actions; ++a) {
    if (has(a == first ? tests_all_but_leader : tests_leader_only)) continue;
    const Estimate<double> own = estimate(actions_[a]);
    const Estimate<double> shared = pooled(has(test_uses_old_guess) ? setup_.marginals : guess_, a);
    const double difference = upper_index(own) - upper_index(shared);
    const double lower = flaws_.lower_widths * (has(lower_with_own_width) ? own : shared).width;
    const double upper = flaws_.upper_widths * (has(upper_with_pooled_width) ? shared : own).width;
    const bool passes = difference >= -lower - flaws_.lower_slacks * slack_ &&
                        difference <= upper + flaws_.upper_slacks * slack_;
    failures += passes ? 0 : 1;
  }
  return has(all_must_fail) ? failures == setup_.actions : failures > 0;
}

bool FlawedPolicy::plays_own_indices() {
  if (!policy_.is_adaptive()) return policy_.family == Family::ucb;
  if (has(switch_not_for_good)) has_switched_ = false;
  if (has_switched_) return true;
  if (has(round_ == second_end_ + 1 ? first_test_skipped : tests_once)) return false;
  score(false);
  has_switched_ = test_fails();
  if (has_switched_ && has(switch_forgets)) std::ranges::fill(actions_, Arm());
  return has_switched_ && !has(switch_a_round_late);
}

void FlawedPolicy::score(bool by_own_indices) {
  for (Action a = 0; a < setup_.actions; ++a) {
    indices_[a] = upper_index(by_own_indices ? estimate(actions_[a]) : pooled(guess_, a));
    if (has(actions_loop_over_contexts) && a >= setup_.contexts) indices_[a] = -1;
  }
}

Action FlawedPolicy::leader() const {
  return static_cast<Action>(std::ranges::max_element(indices_) - indices_.begin());
}

Action FlawedPolicy::choose() {
  if (policy_.family == Family::constant) return policy_.action;
  if (round_ <= second_end_)
    return static_cast<Action>(std::ranges::min_element(pulls_) - pulls_.begin());
  context_estimates_.clear();
  for (const Arm& arm : contexts_) context_estimates_.push_back(estimate(arm));
  score(plays_own_indices());
  return leader();
}

}  // namespace banditcheck
