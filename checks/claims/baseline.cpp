#include <banditcheck/checks/claims/baseline.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/checks/verdicts/forecast.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {
namespace {

void report_sameness(Finding& finding) {
  finding.statement = "the runs are the same as the old ones";
  finding.method = "sameness";
  finding.verdict = Verdict::supported;
  finding.bound.reset();
  finding.detail = "the same seed gave the same regrets; this is sameness, not a bound";
}

}  // namespace

Baseline::Baseline(std::string path, std::string margin)
    : path_(std::move(path)),
      margin_(std::move(margin)),
      allowance_(at_place("--margin",
                          [this] {
                            return parse_rational(
                                       margin_.substr(
                                           0, margin_.size() - (margin_.ends_with('%') ? 1 : 0)))
                                .to_double();
                          })),
      old_(at_place(path_, [this] { return parse_results(read_file(path_)); })) {
  if (allowance_ < 0 || !std::isfinite(allowance_))
    refuse("--margin: {} is out of range", quote(margin_));
}

const Result& Baseline::match(const Result& now, bool is_lone_policy) const {
  const auto is_first_policy = [this](const Result& row) {
    return row.policy == old_.rows.front().policy;
  };
  const bool any_name = is_lone_policy && std::ranges::all_of(old_.rows, is_first_policy);
  const auto is_same_case = [&](const Result& row) {
    return row.horizon == now.horizon && (any_name || row.policy == now.policy);
  };
  if (std::ranges::none_of(old_.rows, is_same_case))
    refuse("{} has no result for {} at T = {}", path_, quote(now.policy), now.horizon);
  const auto found = std::ranges::find_if(old_.rows, [&](const Result& row) {
    return is_same_case(row) && row.fingerprint == now.fingerprint;
  });
  if (found == old_.rows.end())
    refuse("{} is about another environment, {}", path_, quote(old_.environment));
  return *found;
}

Interval Baseline::limit_from(Interval before) const {
  const auto raised = [this](double regret) {
    return regret + (margin_.ends_with('%') ? regret * allowance_ / 100 : allowance_);
  };
  return {raised(before.low), raised(before.high)};
}

std::string Baseline::runs_that_would_decide(const Sample& now, const Sample& old,
                                             double alpha) const {
  const auto needed = fewest_runs([&](Count runs) {
    return compare(now.foreseen_interval(runs, alpha), Side::at_most,
                   limit_from(old.foreseen_interval(runs, alpha))) != Verdict::inconclusive;
  });
  if (!needed)
    return "no practical number of runs like these would decide it; try another --margin";
  return fmt::format("about {} runs, old and new, would decide it, if they are like these",
                     with_commas(*needed));
}

Finding Baseline::judge(const Results& results, const Result& now, const Result& old) const {
  const double alpha = results.alpha_per_row();
  const Sample& regret = now.summary.regret;
  const Interval before = old.summary.regret.interval(alpha);
  const Interval after = regret.interval(alpha);
  const Interval limit = limit_from(before);
  Finding finding{"R ≤ old R + " + margin_,
                  "betting",
                  compare(after, Side::at_most, limit),
                  Case{now.policy, now.environment, now.horizon},
                  regret.size,
                  after,
                  regret.mean()};
  finding.bound = finding.verdict == Verdict::refuted ? limit.high : limit.low;
  finding.trivial_bound = regret.range;
  finding.detail = fmt::format("old R is in {}", readable(before));
  if (is_vacuous(Side::at_most, limit.low, regret.range)) finding.verdict = Verdict::vacuous;
  finding.exhausted = now.summary.exhausted;
  if (finding.verdict == Verdict::inconclusive) {
    if (!now.advice.empty()) {
      finding.advice = now.advice;
    } else if (old.summary.exhausted > 0 || old.summary.regret.size == 0) {
      finding.advice = "Try a --baseline whose runs all finished.";
    } else {
      finding.add_detail(runs_that_would_decide(regret, old.summary.regret, alpha));
    }
  }
  if (old.warning) finding.withdraw("in the old results, " + *old.warning);
  if (now.warning) finding.withdraw(*now.warning);
  const bool is_whole = now.summary.exhausted == 0 && regret.size == results.runs;
  if (!holds(finding.verdict) && is_whole && results.seed == old_.seed &&
      now.summary == old.summary)
    report_sameness(finding);
  return finding;
}

}  // namespace banditcheck
