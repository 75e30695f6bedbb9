#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/verdicts/regret_decider.hpp>
#include <banditcheck/checks/verdicts/sequential.hpp>
#include <limits>

#include <fmt/core.h>

#include <algorithm>
#include <banditcheck/checks/verdicts/quantile_tally.hpp>

namespace banditcheck {

Finding decide_regret(const RegretStatement& statement, const Contender& contender,
                      const Situation& situation, const Effort& effort) {
  Finding finding{statement.text, "betting"};
  const double trivial = situation.environment.trivial_bound(situation.horizon).to_double();
  finding.trivial_bound = trivial;
  if (!meets(statement.hypotheses, situation, finding)) return finding;

  const double bound = statement.bound(Sizes(situation));
  finding.bound = bound;
  if (is_vacuous(statement.side, bound, trivial)) {
    finding.verdict = Verdict::vacuous;
    finding.detail = "every policy meets this bound here";
    return finding;
  }

  Experiment experiment(contender, situation.environment, situation.horizon, effort);
  const Summary& summary = experiment.summary();
  std::optional<QuantileTally> tally;
  if (statement.quantile)
    tally.emplace(situation.environment, statement.side, bound, *statement.quantile);
  sample_until_decided(finding, effort, [&](RunRange batch) {
    experiment.run(batch, [&tally](const Run& run) {
      if (tally) tally->add(run);
    });
    if (tally) {
      tally->decide(summary.regret, effort.alpha, finding);
    } else {
      const Interval latest = summary.regret.interval(effort.alpha);
      const Interval interval = narrowed(finding.interval.value_or(latest), latest);
      finding.interval = interval;
      finding.verdict = compare(interval, statement.side, bound);
    }
    // A program whose runs depend on each other is worth no more steps.
    return batch.first == 0 && experiment.doubt() ? std::numeric_limits<Count>::max()
                                                  : experiment.steps();
  });
  finding.runs = summary.regret.size;
  if (finding.runs > 0) finding.mean = summary.regret.mean();
  finding.is_cut_short = summary.exhausted > 0;
  if (finding.is_cut_short)
    finding.add_detail(
        fmt::format("{} runs were cut short, and count as their worst case", summary.exhausted));
  if (summary.open_ties > 0) finding.add_detail(describe_open_ties(summary.open_ties));
  if (const auto doubt = experiment.conclude()) finding.withdraw(*doubt);
  return finding;
}

}  // namespace banditcheck
