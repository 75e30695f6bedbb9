#include <fmt/format.h>
#include <algorithm>
#include <banditcheck/checks/pooling/fitting/cell_bounds.hpp>
#include <banditcheck/checks/pooling/inspection/inspection.hpp>
#include <banditcheck/checks/pooling/inspection/log_sentences.hpp>

namespace banditcheck {
namespace {

const char* value_word(const LogCounts& counts) {
  return counts.scale.units().is_cost() ? "cost" : "reward";
}

std::string difference_reason(const LogCounts& counts, const SeenDifference& seen) {
  return fmt::format(
      "the log is not benign. {} {} was {}{:.{}g} in {:.3g}% of {} rows under action {}, but in "
      "{:.3g}% of {} under action {}.",
      counts.contexts.size() == 1
          ? "Over the whole log, the"
          : "In context " + on_one_line(counts.contexts[seen.context]) + ", the",
      value_word(counts), seen.values.low < seen.values.high ? "at least " : "", seen.values.low,
      std::clamp(counts.scale.shared_digits() + 4, 10, 16), 100 * seen.under_first.share(),
      with_commas(seen.under_first.trials), on_one_line(counts.actions[seen.first]),
      100 * seen.under_second.share(), with_commas(seen.under_second.trials),
      on_one_line(counts.actions[seen.second]));
}

/// Whether nothing but the number of rows limits what the log can show.
bool is_comparable(const LogStudy& study) {
  return study.counts.actions_overlap && !study.counts.is_sorted_by_value && !study.drift;
}

std::string what_the_test_saw(const LogStudy& study) {
  if (study.has_hint())
    return fmt::format(
        "the log hints at a difference between actions, but that would take --alpha {} to count.",
        rounded_up(study.least_alpha, 2));
  if (study.totals_differ)
    return "the actions' totals plainly differ within contexts, but the test could not rule out a "
           "change over time as the cause. That takes enough rows in one context, in which the "
           "actions alternate and still differ.";
  return "the log shows no difference between actions in any context, but data cannot show that "
         "there is none.";
}

}  // namespace

std::string pooling_reason(const LogStudy& study) {
  const LogCounts& counts = study.counts;
  if (study.difference) return difference_reason(counts, *study.difference);
  if (counts.cells.size() == counts.contexts.size())
    return "no context has rows of two actions, so there is nothing to compare.";
  if (counts.is_sorted_by_value)
    return fmt::format(
        "the rows are sorted by {}, so their order in time is lost, and a difference between "
        "actions could be a change over time. If a column has the times, give --column time=NAME.",
        value_word(counts));
  if (!counts.actions_overlap)
    return "the actions never overlap in time, as in a log sorted by action, so a difference "
           "between them could be a change over time. If a column has the times, give --column "
           "time=NAME.";
  const std::string doubt = what_the_test_saw(study);
  if (study.drift) return doubt + " It drifts, so only rows that are close in time were compared.";
  const std::string chance = counts.scale.is_binned()
                                 ? "The chance of a range of the log's bins"
                                 : fmt::format("A {}'s chance", value_word(counts));
  return fmt::format("{} {} may still differ by {}{}.", doubt, chance,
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
  if (study.counts.is_sorted_by_value)
    return "The rows are not in order of time, so drift cannot be seen.";
  if (!study.drift) return "No drift was found.";
  return fmt::format(
      "The log drifts: the same actions did {} in rows {} to {}, by time, than in the rest. So "
      "means "
      "and their bounds mix different times, and may rank the actions wrongly.",
      study.drift->was_better ? "better" : "worse", with_commas(study.drift->first_row),
      with_commas(study.drift->last_row));
}

std::string units_sentence(const ScoreScale& scale) {
  const Units& units = scale.units();
  if (units.are_rewards() || scale.has_one_value()) return "";
  return fmt::format("Means and regrets are in the units of {}{}. {}", quote(units.name),
                     units.is_cost() ? ", a cost, so lower is better" : "", units.sentence());
}

std::string readable_value(double value, const ScoreScale& scale) {
  const int shared = scale.shared_digits();
  return shared == 0 ? readable(value) : fmt::format("{:.{}g}", value, std::min(shared + 4, 17));
}

}  // namespace banditcheck
