#include <algorithm>
#include <banditcheck/checks/conformance/search/ruled_out.hpp>
#include <cmath>

namespace banditcheck {
namespace {

/// Whether every run within the domain ends before this exploration step does. The step's length
/// is rounded up, so it is monotone in neither K nor T, and each pair is tried.
bool no_run_outlasts(const PolicySpec& policy, const Domain& domain, Phase step) {
  Count pairs_left = 100'000;
  for (Count actions = domain.actions.low; actions <= domain.actions.high; ++actions) {
    for (Count horizon = domain.horizon.high; horizon >= domain.horizon.low; --horizon) {
      const Schedule schedule(policy, static_cast<std::size_t>(actions), horizon);
      if (schedule.end_of(step) < horizon || --pairs_left == 0) return false;
      if (actions >= domain.horizon.high) return true;  // One pull of each fills any run.
      if (actions >= horizon) break;
    }
  }
  return true;
}

struct LeastValues {
  double slack;
  /// Of the margins of the test.
  double margin;
};

/// Both grow with K and Z, and fall with T from T = 8 on. Below that, each horizon is tried.
LeastValues least_values(const PolicySpec& policy, const Domain& domain) {
  const auto at = [&](Count horizon) {
    const Widths widths(policy, static_cast<std::size_t>(domain.actions.low),
                        static_cast<std::size_t>(domain.contexts.low), horizon);
    const double slack = widths.slack();
    const double narrowest = Widths::width(widths.factor(1), static_cast<double>(horizon));
    // With one context, an action's rewards are part of the pooled mean, which limits how far it
    // strays.
    const double own_part =
        domain.contexts.high == 1 ? 3 * std::cbrt(narrowest * narrowest / 4) : narrowest;
    constexpr double rounding = 1e-12;
    return LeastValues{slack - rounding, slack + own_part + narrowest - 1 - rounding};
  };
  LeastValues least = at(domain.horizon.high);
  for (Count horizon = std::max(domain.horizon.low, domain.actions.low + 1);
       horizon < std::min<Count>(8, domain.horizon.high); ++horizon) {
    least = {std::min(least.slack, at(horizon).slack), std::min(least.margin, at(horizon).margin)};
  }
  return least;
}

Branches thresholds_where(bool (*selects)(Threshold)) {
  Branches set;
  for (std::size_t kind = 0; kind < Threshold::kinds; ++kind) {
    set[Threshold::numbered(kind).bit()] = selects(Threshold::numbered(kind));
  }
  return set;
}

/// For a domain in which K is always 1 or never, and Z likewise.
Branches ruled_out_in_part(const PolicySpec& policy, const Domain& part, const Leniency& leniency) {
  using enum Branch;
  const Branches steps = branches({first_step, second_step});
  if (no_run_outlasts(policy, part, Phase::first_step)) return ~branches({first_step});
  if (no_run_outlasts(policy, part, Phase::second_step)) return ~steps;
  if (part.actions.high == 1) {
    return ~(steps | branches({policy.uses_contexts() ? pooled_move : own_move}));
  }

  Branches out;
  // In round 1 all indices tie, except those of c-ucb-2, whose widths depend on the guess.
  if (part.horizon.high == 1 && policy.family != Family::c_ucb_2)
    out |= branches({own_near_tie, pooled_near_tie});
  const Branches passed = thresholds_where([](Threshold kind) { return !kind.is_crossed; });
  if (part.contexts.high == 1) {
    // Every action leads, so no pooled move is wrong. The moves after a switch still can be.
    out |= branches(
        {pooled_near_tie, guess_kept, guess_barely_kept, guess_replaced, guess_barely_replaced});
    out |= thresholds_where([](Threshold kind) { return !kind.of_leader; });
    if (!leniency.ties_first) out |= passed;
  }
  if (!policy.is_adaptive()) return out;

  const auto [slack, margin] = least_values(policy, part);
  const double keep_margin = keep_guess_margin(2.0, slack);  // No distance exceeds 2.
  if (keep_margin >= 0) out |= branches({guess_replaced, guess_barely_replaced});
  if (keep_margin >= leniency.closeness()) out |= branches({guess_barely_kept});
  if (margin >= 0) {
    out |= (threshold_branches() & ~passed) |
           branches({own_move, own_near_tie, test_passes_after_switch});
  }
  if (margin >= leniency.closeness()) out |= passed;
  return out;
}

std::vector<Range> one_and_more(Range range) {
  if (range.low > 1 || range.high == 1) return {range};
  return {{1, 1}, {2, range.high}};
}

bool fits_in_warm_start(const PolicySpec& policy, const Domain& domain, Phase step,
                        Count warm_start) {
  return warm_start > 0 &&
         Schedule(policy, slowest_to_explore(policy, domain, step), domain.horizon.high)
                 .end_of(step) <= warm_start;
}

}  // namespace

std::size_t slowest_to_explore(const PolicySpec& policy, const Domain& domain, Phase step) {
  Count slowest = domain.actions.low;
  Count longest = 0;
  for (Count actions = domain.actions.low; actions <= domain.actions.high; ++actions) {
    const Count length =
        Schedule(policy, static_cast<std::size_t>(actions), domain.horizon.high).end_of(step);
    if (length > longest) slowest = actions;
    longest = std::max(longest, length);
  }
  return static_cast<std::size_t>(slowest);
}

Branches ruled_out(const PolicySpec& policy, const Domain& domain, const Leniency& leniency) {
  Branches out = branches_of(policy);
  for (const Range actions : one_and_more(domain.actions)) {
    for (const Range contexts : one_and_more(domain.contexts)) {
      out &= ruled_out_in_part(policy, {actions, contexts, domain.horizon}, leniency);
    }
  }
  if (fits_in_warm_start(policy, domain, Phase::first_step, leniency.warm_start))
    out |= branches({Branch::first_step});
  if (fits_in_warm_start(policy, domain, Phase::second_step, leniency.warm_start))
    out |= branches({Branch::second_step});
  return out & branches_of(policy);
}

}  // namespace banditcheck
