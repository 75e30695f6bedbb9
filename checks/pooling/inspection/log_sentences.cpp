#include <fmt/format.h>
#include <banditcheck/checks/pooling/fitting/cell_bounds.hpp>
#include <banditcheck/checks/pooling/inspection/log_sentences.hpp>

namespace banditcheck {
namespace {

std::string difference_reason(const LogCounts& counts, const SeenDifference& seen) {
  return fmt::format(
      "the log is not benign. In context {}, the {} was {}{:.10g} in {:.3g}% of {} rows under "
      "action "
      "{}, but in {:.3g}% of {} under action {}.",
      counts.contexts[seen.context], counts.scale.units().is_cost() ? "cost" : "reward",
      seen.values.low < seen.values.high ? "at least " : "", seen.values.low,
      100 * seen.under_first.share(), with_commas(seen.under_first.trials),
      counts.actions[seen.first], 100 * seen.under_second.share(),
      with_commas(seen.under_second.trials), counts.actions[seen.second]);
}

/// Whether nothing but the number of rows limits what the log can show.
bool is_comparable(const LogStudy& study) { return study.counts.actions_overlap && !study.drift; }

}  // namespace

std::string pooling_reason(const LogStudy& study) {
  const LogCounts& counts = study.counts;
  if (study.difference) return difference_reason(counts, *study.difference);
  if (counts.cells.size() == counts.contexts.size())
    return "no context has rows of two actions, so there is nothing to compare.";
  if (!counts.actions_overlap)
    return "the actions never overlap in time, as in a log sorted by action, so a difference "
           "between them could be a change over time. If a column has the times, give --column "
           "time=NAME.";
  const std::string doubt =
      study.has_hint() ? fmt::format(
                             "the log hints at a difference between actions, but that "
                             "would take --alpha {} to count.",
                             rounded_up(study.least_alpha, 2))
                       : "the log shows no difference between actions in any context, but data "
                         "cannot show that there is none.";
  if (study.drift) return doubt + " It drifts, so only rows that are close in time were compared.";
  return fmt::format("{} A {}'s chance may still differ by {}{}.", doubt,
                     counts.scale.units().is_cost() ? "cost" : "reward",
                     rounded_up(largest_difference_allowed(counts, study.alpha_of_bounds()), 2),
                     counts.unseen_cells() > 0
                         ? " where there are rows, and by anything in a cell never seen"
                         : "");
}

double allowed_difference(const LogStudy& study) {
  return is_comparable(study) && study.counts.unseen_cells() == 0
             ? largest_difference_allowed(study.counts, study.alpha_of_bounds())
             : 1;
}

std::string values_text(const SeenDifference& seen) {
  return seen.values.low < seen.values.high
             ? fmt::format("[{}, {}]", seen.values.low, seen.values.high)
             : fmt::format("{}", seen.values.low);
}

std::string evidence_sentence(const LogStudy& study) {
  return fmt::format(
      "A false \"unsafe\" has a chance of at most {}, even if the log's policy was adaptive. {}",
      readable(study.alpha),
      study.least_alpha < 1 ? fmt::format("The least --alpha that gives \"unsafe\" is {}.",
                                          rounded_up(study.least_alpha, 2))
                            : "No --alpha would give \"unsafe\".");
}

std::string drift_sentence(const LogStudy& study) {
  if (!study.drift) return "No drift was found.";
  return fmt::format(
      "The log drifts: the same actions did {} in rows {} to {}, by time, than in the rest. So "
      "means "
      "and their bounds mix different times, and may rank the actions wrongly.",
      study.drift->was_better ? "better" : "worse", with_commas(study.drift->first_row),
      with_commas(study.drift->last_row));
}

std::string units_sentence(const Units& units) {
  if (units.are_rewards()) return "";
  return fmt::format("Means and regrets are in the units of {}{}. {}", quote(units.name),
                     units.is_cost() ? ", a cost, so lower is better" : "", units.sentence());
}

}  // namespace banditcheck
