#include <algorithm>
#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/pooling/advice/contest.hpp>
#include <list>

namespace banditcheck {
namespace {

/// Whether a policy is so near to losing that the noise of the runs may decide it.
bool is_close_contest(const Contest& contest) {
  for (std::size_t policy = 0; policy < advised_policies.size(); ++policy) {
    if (contest.is_lost_by(policy, 0.75 * Contest::tolerated_ratio) &&
        !contest.is_lost_by(policy, 1.25 * Contest::tolerated_ratio))
      return true;
  }
  return false;
}

}  // namespace

bool Contest::is_lost_by(std::size_t policy, double ratio) const {
  return regrets[policy] > ratio * std::ranges::min(regrets);
}

Contest hold_contest(const Belief& truth, const Belief& known, const RewardScale& scale,
                     Count horizon, Effort effort) {
  static const std::array contenders{parse_contender(advised_policies[0]),
                                     parse_contender(advised_policies[1]),
                                     parse_contender(advised_policies[2])};
  effort.threads = 1;
  effort.shows_progress = false;
  // Ties go to the first action, and no policy should gain by the order of the names.
  const std::array orders{
      environment_of(truth, known, scale),
      environment_of({truth.rbegin(), truth.rend()}, {known.rbegin(), known.rend()}, scale)};
  std::array<std::list<Experiment>, contenders.size()> experiments;
  for (std::size_t policy = 0; policy < contenders.size(); ++policy) {
    for (const Environment& order : orders)
      experiments[policy].emplace_back(contenders[policy], order, horizon, effort);
  }
  constexpr Count most_runs_in_each_order = 4;
  for (Count runs = 1;; runs *= 2) {
    Contest contest{.best_action = best_action(truth)};
    for (std::size_t policy = 0; policy < contenders.size(); ++policy) {
      for (Experiment& experiment : experiments[policy]) {
        experiment.run({runs / 2, runs});
        if (experiment.summary().exhausted > 0) return {.was_cut_short = true};
        contest.regrets[policy] += experiment.summary().regret.mean() / 2 * scale.units().span();
        contest.steps += experiment.steps();
      }
    }
    if (runs == most_runs_in_each_order || !is_close_contest(contest)) return contest;
  }
}

}  // namespace banditcheck
