#pragma once

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

#include <functional>

namespace banditcheck {

/// All runs of one check together may take this many times the steps of one.
inline constexpr int budget_in_longest_runs = 32;

/// Calls `sample` with growing batches of runs until it decides `finding` or a budget is spent.
/// `sample` returns all steps taken so far. The batches are fixed in advance, so the number of
/// threads cannot change where sampling stops.
void sample_until_decided(Finding& finding, const Effort& effort,
                          const std::function<Count(RunRange)>& sample);

/// Marks `finding` as inapplicable if one of the hypotheses fails, and says whether all hold.
bool meets(const std::vector<Hypothesis>& hypotheses, const Situation& situation, Finding& finding);

/// Intervals that hold at all sample sizes at once share what is true. If they share nothing, the
/// latest stands.
Interval narrowed(Interval earlier, Interval latest);

}  // namespace banditcheck
