#include <fmt/format.h>
#include <algorithm>
#include <banditcheck/checks/report/log_figures.hpp>
#include <numeric>

namespace banditcheck {
namespace {

std::vector<Action> commonest_actions(const LogCounts& counts) {
  constexpr std::size_t most_lines = 6;
  std::vector<Action> actions(counts.actions.size());
  std::iota(actions.begin(), actions.end(), 0);
  std::ranges::sort(actions, {}, [&](Action a) { return std::pair(-counts.histories[a].rows, a); });
  actions.resize(std::min(actions.size(), most_lines));
  std::ranges::sort(actions);
  return actions;
}

double middle_row(std::size_t stretch, const LogCounts& counts) {
  return static_cast<double>(counts.rows_before(stretch) + counts.rows_before(stretch + 1)) / 2;
}

/// Values that share their leading digits are drawn less the least of them, or the lines coincide.
double baseline_of(const ScoreScale& scale) {
  return scale.shared_digits() > 0 ? std::min(scale.value_at(0), scale.value_at(1)) : 0;
}

Series means_of_all(const LogCounts& counts) {
  constexpr std::size_t black = 6;
  const double baseline = baseline_of(counts.scale);
  Series all{"all rows", Series::Style::dashed, black};
  for (std::size_t stretch = 0; stretch < ActionHistory::stretches; ++stretch) {
    Moments scores;
    for (const ActionHistory& history : counts.histories) scores.merge(history.scores[stretch]);
    if (scores.rows > 0)
      all.points.push_back(
          {middle_row(stretch, counts), counts.scale.value_at(scores.mean()) - baseline});
  }
  return all;
}

}  // namespace

std::vector<Figure> log_figures(const LogCounts& counts) {
  const std::vector<Action> shown = commonest_actions(counts);
  const std::string stretches =
      fmt::format("The log is cut into {} equal stretches.{}", ActionHistory::stretches,
                  shown.size() < counts.actions.size()
                      ? fmt::format(" Of {} actions, the {} with the most rows are shown.",
                                    counts.actions.size(), shown.size())
                      : "");
  const double baseline = baseline_of(counts.scale);
  const Axis time{counts.is_sorted_by_value ? "rows, as they were sorted"
                                            : "rows, in order of time"};
  Figure means{"rates",
               "How each action did over time",
               stretches + " A point with few rows behind it can be far off by chance.",
               time,
               {"mean of " + counts.scale.units().name +
                (baseline == 0 ? "" : fmt::format(", less {}", baseline))}};
  Figure shares{"shares", "How often each action was chosen", stretches, time, {"% of the rows"}};
  for (const Action action : shown) {
    Series& mean = series_named(means, counts.actions[action]);
    Series& share = series_named(shares, counts.actions[action]);
    for (std::size_t stretch = 0; stretch < ActionHistory::stretches; ++stretch) {
      const Moments& scores = counts.histories[action].scores[stretch];
      const Count rows = counts.rows_before(stretch + 1) - counts.rows_before(stretch);
      const double middle = middle_row(stretch, counts);
      if (scores.rows > 0)
        mean.points.push_back({middle, counts.scale.value_at(scores.mean()) - baseline});
      if (rows > 0)
        share.points.push_back(
            {middle, 100 * static_cast<double>(scores.rows) / static_cast<double>(rows)});
    }
  }
  means.series.push_back(means_of_all(counts));
  return {means, shares};
}

}  // namespace banditcheck
