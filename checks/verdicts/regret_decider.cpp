#include <banditcheck/checks/experiments/cut_runs.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/checks/verdicts/forecast.hpp>
#include <banditcheck/checks/verdicts/quantile_tally.hpp>
#include <banditcheck/checks/verdicts/regret_decider.hpp>
#include <banditcheck/checks/verdicts/sequential.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace banditcheck {
namespace {

/// Runs that cannot finish still bound the regret, so a glance at them may refute a claim. They get
/// more only if the user chose their length, and it could give a verdict.
Effort effort_worth_spending(const Contender& contender, const Situation& situation, double bound,
                             Effort effort) {
  if (!no_run_can_finish(contender, situation.horizon, effort)) return effort;
  const auto most_regret = [&](Count rounds) {
    return situation.environment.trivial_bound(rounds).to_double();
  };
  const bool may_decide = most_regret(effort.max_steps) >= bound ||
                          most_regret(situation.horizon - effort.max_steps) <= bound;
  if (may_decide && effort.max_steps != default_max_steps) return effort;
  effort.max_steps = std::clamp<Count>(
      steps_of_a_glance(contender, situation.environment.actions(), effort.first_runs), 1,
      effort.max_steps);
  return effort;
}

/// Samples one case whose hypotheses hold, and whose bound is not vacuous.
class RegretSampler {
 public:
  RegretSampler(const RegretStatement& statement, const Contender& contender,
                const Situation& situation, double bound, const Effort& effort)
      : statement_(statement),
        contender_(contender),
        horizon_(situation.horizon),
        bound_(bound),
        asked_(effort),
        effort_(effort_worth_spending(contender, situation, bound, effort)),
        experiment_(contender, situation.environment, horizon_, effort_),
        says_pace_(effort.shows_progress && !no_run_can_finish(contender, horizon_, effort)) {
    if (statement.quantile)
      tally_.emplace(situation.environment, statement.side, bound, *statement.quantile);
  }

  void decide(Finding& finding) {
    if (const auto doubt = experiment_.doubt()) {
      finding.withdraw(*doubt);
      return;
    }
    if (contender_.in_fresh_process) {
      // A verdict stands only if there is still time to test that the runs were independent.
      effort_.deadline = Deadline(0.8 * effort_.deadline.seconds_left());
      experiment_.end_runs_at(effort_.deadline);
    }
    clock_ = Deadline();
    sample_until_decided(finding, effort_, [&](RunRange batch) { return sample(batch, finding); });
    const Summary& summary = experiment_.summary();
    finding.runs = summary.regret.size;
    if (finding.runs > 0) finding.mean = summary.regret.mean();
    finding.exhausted = summary.exhausted;
    if (finding.verdict == Verdict::inconclusive) advise(finding);
    if (finding.is_cut_short())
      finding.add_detail(
          fmt::format("{} runs were cut short, and count as their worst case", summary.exhausted));
    if (summary.open_ties > 0) finding.add_detail(describe_open_ties(summary.open_ties));
    if (const auto doubt = experiment_.conclude()) finding.withdraw(*doubt);
  }

 private:
  Count sample(RunRange batch, Finding& finding) {
    experiment_.run(batch, [this](const Run& run) {
      if (tally_) tally_->add(run);
      if (says_pace_) watch_pace();
    });
    const Sample& regret = experiment_.summary().regret;
    if (tally_) {
      tally_->decide(regret, effort_.alpha, finding);
    } else {
      const Interval latest = regret.interval(effort_.alpha);
      const Interval interval = narrowed(finding.interval.value_or(latest), latest);
      finding.interval = interval;
      finding.verdict = compare(interval, statement_.side, bound_);
    }
    if (experiment_.summary().exhausted == 0) whole_runs_ = regret;
    // A program whose runs depend on each other is worth no more steps.
    return batch.first == 0 && experiment_.doubt() ? std::numeric_limits<Count>::max()
                                                   : experiment_.steps();
  }

  /// For either verdict, if later runs are like these.
  [[nodiscard]] std::optional<Count> runs_needed(const Sample& seen) const {
    return fewest_runs([&](Count runs) {
      const Verdict verdict =
          tally_ ? tally_->foreseen_verdict(runs, effort_.alpha)
                 : compare(seen.foreseen_interval(runs, effort_.alpha), statement_.side, bound_);
      return verdict != Verdict::inconclusive;
    });
  }

  void watch_pace() {
    const Sample& regret = experiment_.summary().regret;
    const double elapsed = clock_.elapsed();
    // Until each thread has ended a run, the pace would seem too slow. So would a program's until
    // each has ended another, since its first run includes its start.
    const Count threads = std::min<Count>(effort_.threads, effort_.first_runs);
    const Count first_runs = contender_.is_program ? threads : 0;
    if (regret.size == first_runs) start_up_ = elapsed;
    if (regret.size < first_runs + threads || elapsed - start_up_ < next_forecast_ ||
        effort_.deadline.passed())
      return;
    next_forecast_ = 4 * (elapsed - start_up_);
    const double seconds = (elapsed - start_up_) * static_cast<double>(regret.size) /
                           static_cast<double>(regret.size - first_runs);
    const auto pace =
        describe_pace(runs_needed(regret), regret.size, seconds, experiment_.steps(), effort_);
    if (!pace) return;
    says_pace_ = false;
    tell_user(fmt::format("note: {}, T = {}: {}", contender_.name, short_count(horizon_), *pace));
  }

  void advise(Finding& finding) const {
    const bool is_hopeless = no_run_can_finish(contender_, horizon_, asked_);
    if (is_hopeless) finding.detail = why_no_run_can_finish(horizon_, asked_);
    if (is_hopeless || experiment_.ran_out_of_steps()) {
      finding.advice = cure_for_cut_runs(contender_, horizon_, asked_);
    } else {
      advise_on_runs(finding);
    }
  }

  void advise_on_runs(Finding& finding) const {
    const bool has_seen_runs = whole_runs_.size > 0;
    const auto needed =
        has_seen_runs ? runs_needed(whole_runs_)
                      : fewest_runs_to_support(statement_, bound_,
                                               experiment_.summary().regret.range, effort_.alpha);
    if (!needed) {
      finding.add_detail("no practical number of runs is likely to decide it");
      finding.advice = "Try a bound that is further from the regret, or a shorter --horizon.";
      return;
    }
    const Count runs = std::max(*needed, finding.runs);
    finding.add_detail(
        has_seen_runs
            ? fmt::format("about {} runs like these would decide it", with_commas(runs))
            : fmt::format("supporting it takes about {} runs or more", with_commas(*needed)));
    const double steps_per_run = static_cast<double>(experiment_.steps()) /
                                 static_cast<double>(std::max<Count>(1, finding.runs));
    const std::string flags = flags_that_allow(runs, steps_per_run, effort_);
    if (!flags.empty())
      finding.advice = fmt::format("Try {}{}.", flags,
                                   effort_.deadline.passed() ? " and a higher --time-limit" : "");
  }

  const RegretStatement& statement_;
  const Contender& contender_;
  Count horizon_;
  double bound_;
  Effort asked_;
  Effort effort_;
  Experiment experiment_;
  std::optional<QuantileTally> tally_;
  /// The sample before any run was cut short.
  Sample whole_runs_;
  bool says_pace_;
  Deadline clock_;
  /// The seconds that a program's first runs took.
  double start_up_ = 0;
  double next_forecast_ = 0.25;
};

}  // namespace

Finding decide_regret(const RegretStatement& statement, const Contender& contender,
                      const Situation& situation, const Effort& effort) {
  Finding finding{statement.text, "betting"};
  const double trivial = largest_regret(situation.environment, situation.horizon);
  finding.trivial_bound = trivial;
  if (!meets(statement.hypotheses, situation, finding)) return finding;

  const double bound = statement.bound(Sizes(situation));
  finding.bound = bound;
  if (is_vacuous(statement.side, bound, trivial)) {
    finding.verdict = Verdict::vacuous;
    finding.detail = "every policy meets this bound here";
    return finding;
  }
  RegretSampler(statement, contender.on(situation.environment), situation, bound, effort)
      .decide(finding);
  return finding;
}

}  // namespace banditcheck
