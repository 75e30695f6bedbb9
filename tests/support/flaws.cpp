#include "support/flaws.hpp"

#include <numbers>

namespace banditcheck {
namespace {

using enum Flaws::Slip;
using Bugs = std::vector<NamedFlaws>;

constexpr double never = 1e9;

Bugs of_any_index() {
  return {
      {"integer-division", "the mean is an integer quotient", {integer_division}},
      {"constant-doubled", "the constant under the root is doubled", {.scale_factor = 2}},
      {"constant-halved", "the constant under the root is halved", {.scale_factor = 0.5}},
      {"log-base-2", "the logarithm is to base 2", {.scale_factor = std::numbers::log2e}},
      {"log-base-10", "the logarithm is to base 10", {.scale_factor = std::numbers::log10e}},
      {"no-square-root", "the width has no square root", {no_root}},
      {"clock-off-by-one", "the clock is one too high", {.clock_shift = 1}},
      {"zero-reward-uncounted", "a round that pays 0 is not counted", {zero_reward_uncounted}},
      {"counts-from-one", "counts start at 1", {counts_from_one}},
      {"no-reset", "tallies are kept from the run before", {no_reset}},
      {"mean-with-old-count",
       "the running mean is updated with the old count",
       {mean_with_old_count}},
      {"divided-twice", "the mean is divided by the count again", {divided_twice}},
      {"divided-by-round", "the sum is divided by the round, not the count", {divided_by_round}},
      {"rewards-truncated", "rewards are cut to integers", {rewards_truncated}},
      {"loop-over-contexts", "the argmax looks at only Z actions", {actions_loop_over_contexts}}};
}

Bugs of_widths() {
  return {
      {"round-and-count-swapped", "the width is √(ln n / t)", {round_and_count_swapped}},
      {"log-of-count", "the width takes ln n for the logarithm of the clock", {log_of_count}},
      {"other-clock", "the round and the horizon are mixed up in the logarithm", {other_clock}}};
}

Bugs of_unseen() {
  return {
      {"unseen-without-bonus", "an unseen arm has index 0", {unseen_without_bonus}},
      {"unseen-nan", "an unseen arm's index is NaN, which the argmax passes over", {unseen_nan}}};
}

Bugs of_pooling() {
  return {{"transposed-marginals", "the marginals are read transposed", {transposed_marginals}},
          {"loop-over-actions", "the pooled sum has only K terms", {contexts_loop_over_actions}}};
}

Bugs of_test() {
  return {
      {"exploration-unpooled",
       "exploration is left out of the contexts' tallies",
       {contexts_skip_exploration}},
      {"lower-one-width", "the lower threshold has B for 2B", {.lower_widths = 1}},
      {"lower-three-widths", "the lower threshold has 3B for 2B", {.lower_widths = 3}},
      {"lower-own-width", "the lower threshold has b for B", {lower_with_own_width}},
      {"lower-missing", "the lower threshold is not tested", {.lower_widths = never}},
      {"upper-one-width", "the upper threshold has b for 2b", {.upper_widths = 1}},
      {"upper-three-widths", "the upper threshold has 3b for 2b", {.upper_widths = 3}},
      {"upper-pooled-width", "the upper threshold has B for b", {upper_with_pooled_width}},
      {"upper-missing", "the upper threshold is not tested", {.upper_widths = never}},
      {"never-switches", "there is no test", {.lower_widths = never, .upper_widths = never}},
      {"tests-leader-only", "only the pooled leader is tested", {tests_leader_only}},
      {"tests-all-but-leader", "the pooled leader is not tested", {tests_all_but_leader}},
      {"all-must-fail", "it switches only when every action fails", {all_must_fail}},
      {"tests-once", "the test runs only once", {tests_once}},
      {"first-test-skipped", "no test comes before the first pooled move", {first_test_skipped}},
      {"switch-not-for-good", "it pools again when the test passes again", {switch_not_for_good}},
      {"switch-a-round-late", "the switch takes effect a round late", {switch_a_round_late}},
      {"switch-forgets", "the actions' tallies are cleared at the switch", {switch_forgets}}};
}

Bugs of_algorithm_one() {
  return {
      {"first-step-short", "the first step has 3√T/K pulls", {.first_step = 3}},
      {"first-step-long", "the first step has 5√T/K pulls", {.first_step = 5}},
      {"first-step-floored", "the first step's length is rounded down", {first_step_floored}},
      {"second-step-missing", "there is no second step", {.second_step = 0}},
      {"second-step-long", "the second step has 2√T/K pulls", {.second_step = 2}},
      {"second-step-floored", "the second step's length is rounded down", {second_step_floored}},
      {"steps-plus-one", "the steps' lengths are ⌊x⌋ + 1, not ⌈x⌉", {steps_plus_one}},
      {"steps-swapped", "the short step comes first", {.first_step = 1, .second_step = 4}},
      {"guess-never-replaced", "the guess is never replaced", {.keep_slacks = never}},
      {"guess-always-replaced", "the guess is always replaced", {.keep_slacks = -never}},
      {"guess-one-slack", "the guess is replaced past s, not 2s", {.keep_slacks = 1}},
      {"guess-three-slacks", "the guess is replaced past 3s, not 2s", {.keep_slacks = 3}},
      {"guess-largest-entry",
       "the distance is the largest difference, not their sum",
       {guess_by_largest_entry}},
      {"guess-all-far", "the guess is replaced only if every action is far", {guess_needs_all_far}},
      {"guess-first-action",
       "only the first action's guess is checked",
       {guess_checks_first_action}},
      {"guess-one-row", "only the far actions' rows are replaced", {guess_replaces_one_row}},
      {"guess-checked-late", "the guess is checked after the second step", {guess_checked_late}},
      {"test-old-guess", "the test still uses the replaced guess", {test_uses_old_guess}},
      {"slack-without-k", "the slack lacks K", {.slack_actions = 0}},
      {"slack-without-z", "the slack lacks Z", {.slack_contexts = 0}},
      {"slack-without-log", "the slack lacks ln T", {.slack_log = 0}},
      {"slack-log-unrooted", "ln T is outside the slack's root", {.slack_log = 1}},
      {"slack-square-root", "the slack is divided by √T", {.slack_horizon = -0.5}},
      {"lower-without-slack", "the lower threshold lacks s", {.lower_slacks = 0}},
      {"lower-two-slacks", "the lower threshold has 2s", {.lower_slacks = 2}},
      {"upper-without-slack", "the upper threshold lacks s", {.upper_slacks = 0}},
      {"upper-two-slacks", "the upper threshold has 2s", {.upper_slacks = 2}}};
}

}  // namespace

Bugs named_flaws(const PolicySpec& policy) {
  Bugs bugs;
  const auto add = [&bugs](bool applies, const Bugs& more) {
    if (applies) bugs.insert(bugs.end(), more.begin(), more.end());
  };
  const Family family = policy.family;
  if (family == Family::constant) return bugs;
  const bool meets_unseen = family == Family::ucb || family == Family::c_ucb;
  add(true, of_any_index());
  add(family != Family::c_ucb_2, of_widths());
  add(policy.scale != 1,
      {{"constant-inside-log", "the constant is inside the logarithm", {scale_inside_log}},
       {"constant-dropped", "the constant under the root is dropped", {scale_dropped}}});
  add(meets_unseen, of_unseen());
  add(meets_unseen && policy.unseen == Unseen::clamp,
      {{"unseen-infinite",
        "an unseen arm's index is huge, not that of one pull",
        {unseen_infinite}}});
  add(meets_unseen && policy.clock != Clock::horizon,
      {{"stale-indices", "only the arm just seen has its index refreshed", {stale_indices}}});
  add(policy.uses_contexts(), of_pooling());
  add(family == Family::c_ucb_2,
      {{"no-zeta", "the bonus lacks ζ", {no_imbalance}},
       {"log-without-z", "the logarithm lacks Z", {clock_without_contexts}}});
  add(policy.is_adaptive(), of_test());
  add(family == Family::hac_ucb, of_algorithm_one());
  add(family == Family::hac_ucb_star,
      {{"halves-round-up", "the exploration length rounds halves up", {halves_round_up}},
       {"exploration-ceiling", "the exploration length is ⌈√T/K⌉", {star_ceiling}}});
  return bugs;
}

}  // namespace banditcheck
