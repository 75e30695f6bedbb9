#include <fmt/format.h>
#include <algorithm>
#include <banditcheck/checks/claims/adversary.hpp>
#include <banditcheck/checks/experiments/cut_runs.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/verification/trade_off_decider.hpp>
#include <banditcheck/theorems/witnesses.hpp>

namespace banditcheck {
namespace {

struct Neglect {
  Action action;
  std::optional<double> rounds_if_cut;
};

/// The action, other than the best, that these runs on the benign environment play least.
Neglect find_neglect(const Contender& contender, const Environment& benign, Count horizon,
                     const Effort& effort, RunRange runs) {
  std::vector<Integer> pulls(benign.actions() - 1);
  double rounds = 0;
  Experiment experiment(contender, benign, horizon, effort);
  experiment.run(runs, [&](const Run& run) {
    for (Action a = 0; a < pulls.size(); ++a) pulls[a] += run.pulls[a];
    rounds += static_cast<double>(horizon - run.unplayed);
  });
  experiment.dismiss_agents();
  const Summary& summary = experiment.summary();
  return {
      static_cast<Action>(std::ranges::min_element(pulls) - pulls.begin()),
      summary.regret.size - summary.exhausted < runs.size() ? std::optional(rounds) : std::nullopt};
}

/// Runs that cannot finish give no verdict, so they get only a glance.
Effort effort_for_adversary(const Contender& contender, std::size_t actions, Count horizon,
                            Count runs, Effort effort) {
  if (!no_run_can_finish(contender, horizon, effort)) return effort;
  tell_user(fmt::format("note: {}.", why_no_run_can_finish(horizon, effort)));
  effort.max_steps =
      std::clamp<Count>(steps_of_a_glance(contender, actions, 2 * runs), 1, effort.max_steps);
  return effort;
}

}  // namespace

Rational default_needle_gap(Count actions, Count horizon) {
  const Integer scale = power(10, 18);
  const Rational balanced(Integer(sqrt(Rational(actions * scale * scale, horizon).floor())), scale);
  return std::min(Rational(1, 8), balanced);
}

AdversaryResult play_adversary(const Contender& contender, NeedlePair pair, Count horizon,
                               Count runs, const Effort& asked) {
  const Effort effort = effort_for_adversary(contender, pair.actions, horizon, runs, asked);
  // The decoy is chosen on other runs than those that measure it.
  const Environment plain = needle(pair.actions, pair.gap);
  const Neglect neglect =
      find_neglect(contender, plain, horizon, effort, {runs, runs + 1 + runs / 8});
  pair.decoy = neglect.action;
  const Environment with_decoy = needle(pair.actions, pair.gap, pair.decoy);

  WatchedExperiment benign(contender, plain, pair.decoy, horizon, effort);
  WatchedExperiment decoyed(contender, with_decoy, pair.decoy, horizon, effort);
  const auto measure = [&](WatchedExperiment& side) {
    side.run({0, runs});
    return Result{contender.name,
                  horizon,
                  side.experiment().fingerprint(),
                  side.experiment().summary(),
                  side.conclude(),
                  contender.digest()};
  };
  AdversaryResult found{pair,
                        {plain, with_decoy},
                        {measure(benign), measure(decoyed)},
                        {text_of(TradeOffTrial::Inequality::regret_sum), "betting"},
                        {},
                        {},
                        neglect.rounds_if_cut};
  Finding& finding = found.finding;
  judge_regret_sum(pair, horizon, benign, decoyed, effort.alpha, finding);

  if (finding.is_cut_short() || benign.regret().size < runs || decoyed.regret().size < runs) {
    if (finding.verdict != Verdict::refuted) finding.withdraw("some runs were cut short");
    finding.advice =
        benign.experiment().ran_out_of_steps() || decoyed.experiment().ran_out_of_steps()
            ? cure_for_cut_runs(contender, horizon, asked)
            : "Try a higher --time-limit, or fewer --runs.";
  } else {
    found.decoy_pulls = benign.decoy_pulls().mean();
    found.lower_bound = pair.least_regret_sum(horizon, *found.decoy_pulls);
  }
  for (const Result& result : found.results) {
    if (result.warning) finding.withdraw(*result.warning);
  }
  return found;
}

}  // namespace banditcheck
