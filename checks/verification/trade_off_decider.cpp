#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/verdicts/sequential.hpp>
#include <banditcheck/checks/verification/trade_off_decider.hpp>
#include <banditcheck/theorems/witnesses.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

/// Covers the rounding in a few operations on doubles.
Interval widened(double low, double high) { return {low * (1 - 1e-9), high * (1 + 1e-9)}; }

/// kl is convex and is 0 on the diagonal, so over a box its extremes are at these two corners.
Interval divergence_over(Interval p, Interval q) {
  const double one = bernoulli_divergence(p.low, q.high);
  const double other = bernoulli_divergence(p.high, q.low);
  const bool overlap = p.low <= q.high && q.low <= p.high;
  return widened(overlap ? 0 : std::min(one, other), std::max(one, other));
}

void judge_divergence(const NeedlePair& pair, const WatchedExperiment& benign,
                      const WatchedExperiment& decoyed, double alpha, Finding& finding) {
  const double horizon = benign.decoy_pulls().range;
  const auto share = [horizon](Interval pulls) {
    return Interval{pulls.low / horizon, pulls.high / horizon};
  };
  const Interval pulls = benign.decoy_pulls().interval(alpha / 2);
  const Interval divergence =
      divergence_over(share(pulls), share(decoyed.decoy_pulls().interval(alpha / 2)));
  const double information = pair.information_per_pull();
  const Interval bound = widened(information * pulls.low, information * pulls.high);
  finding.interval = divergence;
  finding.verdict = compare(divergence, Side::at_most, bound);
  finding.bound = finding.verdict == Verdict::refuted ? bound.high : bound.low;
}

Count runs_cut_short(const WatchedExperiment& one, const WatchedExperiment& other) {
  return one.experiment().summary().exhausted + other.experiment().summary().exhausted;
}

Contender always(Action action) {
  const PolicySpec policy{.family = Family::constant, .action = action};
  return {name_of(policy), policy};
}

}  // namespace

WatchedExperiment::WatchedExperiment(const Contender& contender, Environment environment,
                                     Action decoy, Count horizon, const Effort& effort)
    : environment_(std::move(environment)),
      decoy_(decoy),
      experiment_(contender, environment_, horizon, effort),
      decoy_pulls_{.range = static_cast<double>(horizon)} {}

void WatchedExperiment::run(RunRange runs) {
  experiment_.run(runs, [this](const Run& run) {
    decoy_pulls_.add({static_cast<double>(run.pulls[decoy_]),
                      static_cast<double>(run.pulls[decoy_] + run.unplayed)});
  });
}

void judge_regret_sum(const NeedlePair& pair, Count horizon, const WatchedExperiment& benign,
                      const WatchedExperiment& decoyed, double alpha, Finding& finding) {
  const Interval pulls = benign.decoy_pulls().interval(alpha / 3);
  const Interval bound = widened(pair.least_regret_sum(horizon, pulls.high),
                                 pair.least_regret_sum(horizon, pulls.low));
  Interval sum = benign.regret().interval(alpha / 3) + decoyed.regret().interval(alpha / 3);
  sum.low = std::max(0.0, sum.low);
  finding.interval = sum;
  finding.mean = benign.regret().mean() + decoyed.regret().mean();
  finding.trivial_bound = benign.regret().range + decoyed.regret().range;
  finding.verdict = compare(sum, Side::at_least, bound);
  finding.bound = finding.verdict == Verdict::refuted ? bound.low : bound.high;

  finding.exhausted = runs_cut_short(benign, decoyed);
  const double pulls_seen = benign.is_cut_short() ? pulls.low : benign.decoy_pulls().mean();
  if (is_vacuous(Side::at_least, pair.least_regret_sum(horizon, pulls_seen), 0)) {
    finding.verdict = Verdict::vacuous;
    finding.detail = "the decoy is played so often that the bound is 0";
  }
}

Finding decide_trade_off(const TradeOffTrial& trial, const Environment& with_decoy,
                         const Effort& effort) {
  Case on = trial.on;
  if (trial.peeks) on.policy = "peeking at the best action";
  Finding finding{text_of(trial.inequality), "betting", Verdict::inapplicable, on};
  const auto found = NeedlePair::of(with_decoy);
  if (!found) {
    finding.detail = "a hypothesis fails: the environment is needle with a decoy, K ≥ 3, gap ≤ 1/8";
    return finding;
  }
  const NeedlePair& pair = *found;
  const auto player = [&](Action best) {
    return trial.peeks ? always(best) : parse_contender(on.policy);
  };
  WatchedExperiment benign(player(pair.actions - 1), needle(pair.actions, pair.gap), pair.decoy,
                           on.horizon, effort);
  WatchedExperiment decoyed(player(pair.decoy), with_decoy, pair.decoy, on.horizon, effort);
  sample_until_decided(finding, effort, [&](RunRange batch) {
    benign.run(batch);
    decoyed.run(batch);
    if (trial.inequality == TradeOffTrial::Inequality::regret_sum) {
      judge_regret_sum(pair, on.horizon, benign, decoyed, effort.alpha, finding);
    } else {
      judge_divergence(pair, benign, decoyed, effort.alpha, finding);
    }
    return benign.experiment().steps() + decoyed.experiment().steps();
  });
  finding.runs = benign.regret().size;
  finding.exhausted = runs_cut_short(benign, decoyed);
  if (finding.is_cut_short())
    finding.add_detail("some runs were cut short, and count as their worst case");
  return finding;
}

}  // namespace banditcheck
