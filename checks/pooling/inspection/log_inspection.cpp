#include <fmt/format.h>
#include <algorithm>
#include <banditcheck/checks/pooling/inspection/advice_text.hpp>
#include <banditcheck/checks/pooling/inspection/bottom_line.hpp>
#include <banditcheck/checks/pooling/inspection/log_inspection.hpp>
#include <banditcheck/checks/pooling/inspection/log_sentences.hpp>
#include <banditcheck/reference/indices.hpp>

namespace banditcheck {
namespace {

/// Of a larger table, only the JSON has the whole.
constexpr std::size_t most_actions_shown = 40;
constexpr std::size_t most_contexts_shown = 10;

/// Returns the largest error that the marginals may have.
double add_counts(const FittedLog& log, Inspection& found) {
  const LogCounts& counts = log.study.counts;
  const Units& units = counts.scale.units();
  const std::size_t actions = counts.actions.size();
  const std::size_t contexts = counts.contexts.size();
  std::vector<Strings> table{{"action", units.is_cost() ? "mean cost" : "mean", "marginal error"}};
  for (Context z = 0; z < std::min(contexts, most_contexts_shown); ++z)
    table[0].push_back(contexts == 1 ? "rows" : "rows in " + on_one_line(counts.contexts[z]));
  const auto rows = counts.rows_by_cell();
  std::vector<double> errors;
  Strings means;
  for (Action a = 0; a < actions; ++a) {
    errors.push_back(
        largest_error_of_frequencies(contexts, counts.histories[a].rows,
                                     log.study.alpha_of_bounds() / static_cast<double>(actions)));
    const Rational mean = units.value_of(log.environment.environment.means()[a]);
    means.push_back(mean.to_string());
    if (a >= most_actions_shown) continue;
    table.push_back({on_one_line(counts.actions[a]), readable_value(mean.to_double(), counts.scale),
                     "≤ " + rounded_up(errors[a], 2)});
    for (Context z = 0; z < std::min(contexts, most_contexts_shown); ++z)
      table.back().push_back(with_commas(rows[a][z]) +
                             (rows[a][z] < LogCounts::enough_rows ? " *" : ""));
  }
  found.text += columns(table);
  if (actions > most_actions_shown || contexts > most_contexts_shown)
    found.text += "The table is cut short; --json has all of it.\n";
  found.json.insert(found.json.end(),
                    {{"means", means}, {"counts", rows}, {"marginal_errors", errors}});
  return std::ranges::max(errors);
}

void add_gaps_in_the_data(const LogCounts& counts, Inspection& found) {
  Json::Array thin;
  for (const auto& [key, cell] : counts.cells) {
    if (cell.all.rows < LogCounts::enough_rows)
      thin.emplace_back(
          Json::Object{{"action", key.first}, {"context", key.second}, {"rows", cell.all.rows}});
  }
  if (!thin.empty())
    found.text += fmt::format(
        "* {} cell(s) are thin, with under {} rows. Their rewards are little more than guesses.\n",
        thin.size(), LogCounts::enough_rows);
  if (counts.unseen_cells() > 0) {
    found.text += fmt::format(
        "* {} cell(s) were never seen. Each is given chance 0, and a made-up reward: that of its "
        "whole context.\n",
        counts.unseen_cells());
  }
  if (counts.scale.is_binned()) {
    found.text += fmt::format(
        "There are over {} distinct values, so the environment has them in {} bins, which keep "
        "their means.\n",
        RecordedLog::most_values, counts.scale.bins());
  }
  found.json.insert(found.json.end(), {{"thin_cells", thin},
                                       {"unseen_cells", counts.unseen_cells()},
                                       {"binned", counts.scale.is_binned()}});
}

void add_estimates(const FittedLog& log, Inspection& found) {
  const ScoreScale& scale = log.study.counts.scale;
  if (const std::string units = units_sentence(scale); !units.empty()) found.text += units + "\n";
  Json::Array cells;
  for (const auto& [action, context, rows, mean, interval] : log.estimates) {
    cells.emplace_back(Json::Object{{"action", action},
                                    {"context", context},
                                    {"rows", rows},
                                    {"mean", mean},
                                    {"interval", interval}});
  }
  found.json.insert(found.json.end(), {{"units", scale.units().json()}, {"cells", cells}});
}

void add_contests(const FittedLog& log, double marginal_error, Inspection& found) {
  const LogCounts& counts = log.study.counts;
  const Count horizon = log.advice.horizon;
  if (const auto table = contests_table(log.advice); !table.empty())
    found.text += fmt::format("\n{}\n{}", contests_caption(log.advice, log.study), columns(table));
  const double slack =
      paper_slack(counts.actions.size(), counts.contexts.size(), horizon).to_double();
  found.text += fmt::format(
      "\nThe marginals may be off by {} in L1, which is {} HAC-UCB's slack s = {} at T = {}.\n",
      rounded_up(marginal_error, 2), marginal_error <= slack ? "within" : "more than",
      readable(slack), short_count(horizon));
  found.json.insert(found.json.end(), {{"marginal_error", marginal_error},
                                       {"horizon", horizon},
                                       {"slack", slack},
                                       {"advice", advice_json(log.advice, log.study)}});
}

void add_test(const LogStudy& study, Inspection& found) {
  found.text += fmt::format("{}\n{}\n{}\n", drift_sentence(study), evidence_sentence(study),
                            unrecorded_causes);
  Json pair;
  if (const auto& seen = study.difference) {
    pair = Json::Object{
        {"context", seen->context},
        {"actions", std::vector{seen->first, seen->second}},
        {"reward", values_text(*seen)},
        {"probabilities", std::vector{seen->under_first.share(), seen->under_second.share()}}};
  }
  found.json.insert(
      found.json.end(),
      {{"benign", study.difference ? Json(false) : Json()},
       {"worst_pair", pair},
       {"allowed_difference", study.difference ? Json() : Json(allowed_difference(study))},
       {"least_alpha", study.least_alpha},
       {"drifts", study.drift.has_value()},
       {"totals_differ", study.totals_differ},
       {"sorted_by_reward", study.counts.is_sorted_by_value},
       {"actions_overlap", study.counts.actions_overlap}});
  open_with(found, study.difference ? "unsafe" : "unknown", pooling_reason(study));
}

}  // namespace

Inspection inspect_log(const FittedLog& log) {
  const LogCounts& counts = log.study.counts;
  Inspection found{
      fmt::format("{}\n\n{} rows, K = {}, Z = {}\n\n", advice_sentence(log.advice, log.study),
                  with_commas(counts.rows), counts.actions.size(), counts.contexts.size()),
      {{"rows", counts.rows},
       {"actions", counts.actions.size()},
       {"contexts", counts.contexts.size()},
       {"action_names", counts.actions},
       {"context_names", counts.contexts},
       {"alpha", log.study.alpha}}};
  const double marginal_error = add_counts(log, found);
  add_gaps_in_the_data(counts, found);
  add_estimates(log, found);
  add_contests(log, marginal_error, found);
  add_test(log.study, found);
  return found;
}

}  // namespace banditcheck
