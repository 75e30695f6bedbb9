#pragma once

#include <banditcheck/reference/policy_spec.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace banditcheck {

/// What a `FlawedPolicy` gets wrong. The defaults are the definition.
struct Flaws {
  enum class Slip : std::uint8_t {
    none,
    // Formulas.
    integer_division,
    round_and_count_swapped,
    log_of_count,
    scale_inside_log,
    scale_dropped,
    no_root,
    other_clock,
    no_imbalance,
    clock_without_contexts,
    // State and means.
    stale_indices,
    zero_reward_uncounted,
    counts_from_one,
    no_reset,
    mean_with_old_count,
    divided_twice,
    divided_by_round,
    rewards_truncated,
    // Choice.
    unseen_without_bonus,
    unseen_infinite,
    unseen_nan,
    actions_loop_over_contexts,
    contexts_loop_over_actions,
    transposed_marginals,
    // Exploration.
    first_step_floored,
    second_step_floored,
    steps_plus_one,
    halves_round_up,
    star_ceiling,
    contexts_skip_exploration,
    // The guess.
    guess_by_largest_entry,
    guess_needs_all_far,
    guess_checks_first_action,
    guess_replaces_one_row,
    guess_checked_late,
    test_uses_old_guess,
    // The test and the switch.
    lower_with_own_width,
    upper_with_pooled_width,
    tests_leader_only,
    tests_all_but_leader,
    all_must_fail,
    tests_once,
    first_test_skipped,
    switch_not_for_good,
    switch_a_round_late,
    switch_forgets
  };

  Slip slip = Slip::none;
  double scale_factor = 1;
  double clock_shift = 0;
  /// Multiples of √T/K.
  double first_step = 4;
  double second_step = 1;
  /// The guess is kept within this multiple of the slack.
  double keep_slacks = 2;
  /// s = K^a·Z^b·L^c·T^d.
  double slack_actions = 0.5;
  double slack_contexts = 0.5;
  double slack_log = 0.5;
  double slack_horizon = -0.25;
  /// The test's coefficients.
  double lower_widths = 2;
  double lower_slacks = 1;
  double upper_widths = 2;
  double upper_slacks = 1;
};

struct NamedFlaws {
  std::string name;
  std::string description;
  Flaws flaws;
};

/// The known bugs that an implementation of `policy` can have, under the names that users see.
std::vector<NamedFlaws> named_flaws(const PolicySpec& policy);

}  // namespace banditcheck
