#include <banditcheck/checks/verdicts/sequential.hpp>

#include <algorithm>

namespace banditcheck {

void sample_until_decided(Finding& finding, const Effort& effort,
                          const std::function<Count(RunRange)>& sample) {
  finding.verdict = Verdict::inconclusive;
  for (RunRange batch{0, std::min(effort.first_runs, effort.max_runs)};;
       batch = {batch.end, std::min(batch.end + batch.end / 2, effort.max_runs)}) {
    const Count steps = sample(batch);
    if (finding.verdict != Verdict::inconclusive) {
      if (steps < effort.sharpening_steps && batch.end < effort.max_runs &&
          !effort.deadline.passed())
        continue;
      return;
    }
    if (effort.deadline.passed()) {
      finding.detail = "the time limit was reached";
    } else if (steps / budget_in_longest_runs >= effort.max_steps) {
      finding.detail = "the step budget ran out; see --max-steps";
    } else if (batch.end >= effort.max_runs) {
      finding.detail = "the interval still holds the bound; see --max-runs";
    } else {
      continue;
    }
    return;
  }
}

bool meets(const std::vector<Hypothesis>& hypotheses, const Situation& situation,
           Finding& finding) {
  for (const Hypothesis& hypothesis : hypotheses) {
    if (hypothesis.holds(situation)) continue;
    finding.verdict = Verdict::inapplicable;
    finding.detail = "a hypothesis fails: " + hypothesis.text;
    return false;
  }
  return true;
}

Interval narrowed(Interval earlier, Interval latest) {
  const Interval shared{std::max(earlier.low, latest.low), std::min(earlier.high, latest.high)};
  return shared.low > shared.high ? latest : shared;
}

}  // namespace banditcheck
