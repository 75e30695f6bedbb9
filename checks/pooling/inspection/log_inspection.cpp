#include <fmt/core.h>
#include <algorithm>
#include <banditcheck/checks/pooling/fitting/benignity_test.hpp>
#include <banditcheck/checks/pooling/inspection/bottom_line.hpp>
#include <banditcheck/checks/pooling/inspection/log_inspection.hpp>
#include <banditcheck/reference/indices.hpp>
#include <numeric>

namespace banditcheck {
namespace {

/// A cell with fewer rows is thin.
constexpr Count enough_rows = 30;
/// Of a larger table, only the JSON has the whole.
constexpr std::size_t most_actions_shown = 40;
constexpr std::size_t most_contexts_shown = 10;

/// Returns the largest error that the marginals may have.
double add_counts(const LogCounts& counts, const Environment& fitted, double alpha,
                  Inspection& found) {
  const std::size_t actions = counts.actions.size();
  const std::size_t contexts = counts.contexts.size();
  std::vector<Strings> table{{"action", "mean", "marginal error"}};
  for (Context z = 0; z < std::min(contexts, most_contexts_shown); ++z)
    table[0].push_back("rows in " + counts.contexts[z]);
  std::vector<std::vector<Count>> rows(actions);
  std::vector<double> errors;
  Strings means;
  for (Action a = 0; a < actions; ++a) {
    for (Context z = 0; z < contexts; ++z) rows[a].push_back(counts.rows_in(a, z));
    errors.push_back(largest_error_of_frequencies(contexts, counts.rows_by_action[a],
                                                  alpha / static_cast<double>(actions)));
    means.push_back(fitted.means()[a].to_string());
    if (a >= most_actions_shown) continue;
    table.push_back({counts.actions[a], readable(fitted.means()[a].to_double()),
                     "≤ " + rounded_up(errors[a], 2)});
    for (Context z = 0; z < std::min(contexts, most_contexts_shown); ++z)
      table.back().push_back(with_commas(rows[a][z]) + (rows[a][z] < enough_rows ? " *" : ""));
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
    if (cell.rows < enough_rows)
      thin.emplace_back(
          Json::Object{{"action", key.first}, {"context", key.second}, {"rows", cell.rows}});
  }
  if (!thin.empty())
    found.text += fmt::format(
        "* {} cell(s) are thin, with under {} rows. Their rewards are little more than guesses.\n",
        thin.size(), enough_rows);
  if (counts.unseen_cells() > 0) {
    found.text += fmt::format(
        "* {} cell(s) were never seen. Each is given chance 0, and a made-up reward: that of its "
        "whole context.\n",
        counts.unseen_cells());
  }
  if (counts.is_binned()) {
    found.text += fmt::format(
        "There are over {} distinct rewards, so they were put in {} equal bins. Only the binned "
        "laws are tested.\n",
        LogCounts::most_values, LogCounts::bins);
  }
  found.json.insert(found.json.end(), {{"thin_cells", thin},
                                       {"unseen_cells", counts.unseen_cells()},
                                       {"binned", counts.is_binned()}});
}

void add_difference(const LogCounts& counts, const SeenDifference& seen, Inspection& found) {
  const std::vector<double> shares{seen.under_first.share(), seen.under_second.share()};
  open_with(found, "unsafe",
            fmt::format("the log is not benign. In context {}, the reward was {}{} in {:.3g}% of "
                        "{} rows under action {}, but in {:.3g}% of {} under action {}.",
                        counts.contexts[seen.context], seen.reward.starts_with('[') ? "in " : "",
                        seen.reward, 100 * shares[0], with_commas(seen.under_first.trials),
                        counts.actions[seen.first], 100 * shares[1],
                        with_commas(seen.under_second.trials), counts.actions[seen.second]));
  const Json pair = Json::Object{{"context", seen.context},
                                 {"actions", std::vector{seen.first, seen.second}},
                                 {"reward", seen.reward},
                                 {"probabilities", shares}};
  found.json.insert(found.json.end(),
                    {{"benign", false}, {"worst_pair", pair}, {"allowed_difference", Json()}});
}

void add_doubt(const LogCounts& counts, double alpha, Inspection& found) {
  const double where_seen = largest_difference_allowed(counts, alpha);
  found.text +=
      "Fitted numbers are seldom exactly benign, so `inspect` may call them unsafe over mere "
      "noise.\n";
  const bool has_holes = counts.unseen_cells() > 0;
  open_with(
      found, "unknown",
      fmt::format("the log shows no difference between actions in any context, but data cannot "
                  "show that there is none. A reward's chance may still differ by {}{}.",
                  rounded_up(where_seen, 2),
                  has_holes ? " where there are rows, and by anything in a cell never seen" : ""));
  found.json.insert(found.json.end(), {{"benign", Json()},
                                       {"worst_pair", Json()},
                                       {"allowed_difference", has_holes ? 1.0 : where_seen}});
}

}  // namespace

Inspection inspect_log(const LogCounts& counts, const Environment& fitted, double alpha,
                       Count horizon) {
  // The test has most use for the error probability. The two kinds of bound share the rest.
  const double for_test = 0.9 * alpha;
  const double for_bounds = 0.05 * alpha;
  const Count rows = std::reduce(counts.rows_by_action.begin(), counts.rows_by_action.end());
  Inspection found{fmt::format("{} rows, K = {}, Z = {}\n\n", with_commas(rows), fitted.actions(),
                               fitted.contexts()),
                   {{"rows", rows},
                    {"actions", fitted.actions()},
                    {"contexts", fitted.contexts()},
                    {"action_names", counts.actions},
                    {"context_names", counts.contexts},
                    {"alpha", alpha}}};
  const double error = add_counts(counts, fitted, for_bounds, found);
  add_gaps_in_the_data(counts, found);

  const double slack = paper_slack(fitted.actions(), fitted.contexts(), horizon).to_double();
  found.text += fmt::format(
      "\nThe marginals may be off by {} in L1, which is {} HAC-UCB's slack s = {} at T = {}.\n",
      rounded_up(error, 2), error <= slack ? "within" : "more than", readable(slack),
      short_count(horizon));
  found.text += fmt::format(
      "Error probability at most {}, even if the log's policy was adaptive. But if its actions "
      "depended on\nsomething unrecorded, the log answers a different question: what went with an "
      "action, not what it causes.\n",
      readable(alpha));
  found.json.insert(found.json.end(),
                    {{"marginal_error", error}, {"horizon", horizon}, {"slack", slack}});

  if (const auto seen = test_benignity(counts, for_test)) {
    add_difference(counts, *seen, found);
  } else {
    add_doubt(counts, for_bounds, found);
  }
  return found;
}

}  // namespace banditcheck
