#include <banditcheck/checks/claims/baseline.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {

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
  const auto found = std::ranges::find_if(old_.rows, [&](const Result& row) {
    return row.horizon == now.horizon && (any_name || row.policy == now.policy);
  });
  if (found == old_.rows.end())
    refuse("{} has no result for {} at T = {}", path_, quote(now.policy), now.horizon);
  if (found->fingerprint != now.fingerprint)
    refuse("{} is about another environment, {}", path_, quote(old_.environment));
  return *found;
}

Finding Baseline::judge(const Result& now, const Result& old, double alpha_each) const {
  const auto raised = [this](double regret) {
    return regret + (margin_.ends_with('%') ? regret * allowance_ / 100 : allowance_);
  };
  const Sample& regret = now.summary.regret;
  const Interval before = old.summary.regret.interval(alpha_each);
  const Interval after = regret.interval(alpha_each);
  const Interval limit{raised(before.low), raised(before.high)};
  Finding finding{"R ≤ old R + " + margin_,
                  "betting",
                  compare(after, Side::at_most, limit),
                  Case{now.policy, old_.environment, now.horizon},
                  regret.size,
                  after,
                  regret.mean()};
  finding.bound = finding.verdict == Verdict::refuted ? limit.high : limit.low;
  finding.trivial_bound = regret.range;
  finding.detail = fmt::format("old R is in {}", readable(before));
  if (is_vacuous(Side::at_most, limit.low, regret.range)) finding.verdict = Verdict::vacuous;
  if (finding.verdict == Verdict::inconclusive)
    finding.detail += "; more runs, old and new, or a wider --margin may decide it";
  finding.is_cut_short = now.summary.exhausted > 0;
  if (old.warning) finding.withdraw("in the old results, " + *old.warning);
  if (now.warning) finding.withdraw(*now.warning);
  return finding;
}

}  // namespace banditcheck
