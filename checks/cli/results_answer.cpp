#include <banditcheck/checks/cli/results_answer.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/system/console.hpp>

#include <fmt/format.h>

namespace banditcheck {
namespace {

std::string describe_shortfall(Count exhausted, Count unstarted) {
  Strings parts;
  if (exhausted > 0)
    parts.push_back(fmt::format("{} runs were cut short and count as their worst case", exhausted));
  if (unstarted > 0) parts.push_back(fmt::format("{} runs never started", unstarted));
  return join(parts, ", and ");
}

}  // namespace

std::string readable_mean(const Summary& summary) {
  const double mean = summary.regret.mean();
  return summary.exhausted > 0 ? "at most " + rounded_up(mean) : readable(mean);
}

Answer answer_with(const Results& results) {
  Answer answer{.json = to_json(results)};
  std::vector<Strings> rows{
      {"policy", "horizon", "runs", "mean regret", "standard error", "interval", "switched"}};
  const bool names_environments = results.has_several_environments();
  if (names_environments) rows[0].insert(rows[0].begin(), "environment");
  std::string notes =
      results.feedback.empty() ? "" : fmt::format("Feedback came late: {}.\n", results.feedback);
  for (const Result& row : results.rows) {
    const auto& [regret, switched, exhausted, open_ties] = row.summary;
    const std::string name =
        names_environments ? row.policy + " on " + row.environment : row.policy;
    if (open_ties > 0)
      notes += fmt::format("{} at T = {}: {}.\n", name, short_count(row.horizon),
                           describe_open_ties(open_ties));
    if (row.cannot_leap) {
      const std::string note = fmt::format("{} cannot leap: {}.\n", name, *row.cannot_leap);
      if (notes.find(note) == std::string::npos) notes += note;
    }
    rows.push_back({row.policy, short_count(row.horizon), std::to_string(regret.size),
                    readable_mean(row.summary),
                    exhausted > 0 ? "-" : readable(regret.standard_error()),
                    readable(regret.interval(results.alpha_per_row())), std::to_string(switched)});
    if (names_environments) rows.back().insert(rows.back().begin(), row.environment);
    if (row.warning) {
      tell_user(
          fmt::format("warning: {} at T = {}: {}", name, short_count(row.horizon), *row.warning));
      notes += fmt::format("That does not cover {} at T = {}; see the warning.\n", name,
                           short_count(row.horizon));
    }
    const Count unstarted = results.runs_in_shard() - regret.size;
    if (exhausted == 0 && unstarted == 0) continue;
    answer.standing = Standing::undecided;
    notes +=
        fmt::format("{} at T = {}: {}. {}\n", name, short_count(row.horizon),
                    describe_shortfall(exhausted, unstarted),
                    row.advice.empty() ? "Try a higher --max-steps or --time-limit." : row.advice);
  }
  answer.text = fmt::format("{}\nOn {}. All intervals hold, except with probability {}.\n{}",
                            columns(rows), results.environment, readable(results.alpha), notes);
  return answer;
}

}  // namespace banditcheck
