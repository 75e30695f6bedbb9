#include <algorithm>
#include <banditcheck/checks/pooling/fitting/log_counts.hpp>
#include <utility>

namespace banditcheck {

void LogCell::merge(const LogCell& other) {
  all.merge(other.all);
  for (const auto& [bin, scores] : other.by_bin) by_bin[bin].merge(scores);
  for (std::size_t quarter = 0; quarter < quarters; ++quarter)
    by_quarter[quarter].merge(other.by_quarter[quarter]);
}

Frequency LogCell::in_bins(std::size_t first, std::size_t end) const {
  Frequency seen{0, all.rows};
  for (const auto& [bin, scores] : by_bin) seen.hits += first <= bin && bin < end ? scores.rows : 0;
  return seen;
}

LogCounts::LogCounts(const RecordedLog& log)
    : rows(log.summary().rows),
      actions(log.summary().actions.names),
      contexts(log.summary().contexts.names),
      scale(log),
      histories(actions.size()),
      is_sorted_by_value(log.is_sorted_by_value()) {
  const auto top_grade = static_cast<double>(std::max<std::size_t>(1, scale.bins() - 1));
  Action latest = actions.size();
  std::vector<Action> latest_in(contexts.size(), latest);
  Count row = 0;
  std::size_t stretch = 0;
  log.for_each([&](Action action, Context context, double value) {
    while (row >= rows_before(stretch + 1)) ++stretch;
    ++row;
    const double score = scale.score_of(value);
    const std::size_t bin = scale.bin_of(score);
    LogCell& cell = cells[{action, context}];
    if (std::exchange(latest_in[context], action) != action && cell.all.rows > 0)
      actions_overlap = true;
    cell.all.add(score);
    cell.by_bin[bin].add(score);
    cell.by_quarter[stretch * LogCell::quarters / ActionHistory::stretches].add(score);

    ActionHistory& history = histories[action];
    ++history.rows;
    history.spells += std::exchange(latest, action) != action ? 1 : 0;
    history.scores[stretch].add(score);
    history.grades[stretch].add(static_cast<double>(bin) / top_grade);
  });
}

Count LogCounts::rows_in(Action action, Context context) const {
  const auto cell = cells.find({action, context});
  return cell == cells.end() ? 0 : cell->second.all.rows;
}

std::vector<std::vector<Count>> LogCounts::rows_by_cell() const {
  std::vector table(actions.size(), std::vector<Count>(contexts.size()));
  for (const auto& [key, cell] : cells) table[key.first][key.second] = cell.all.rows;
  return table;
}

Count LogCounts::rows_before(std::size_t stretch) const {
  return rows * static_cast<Count>(stretch) / static_cast<Count>(ActionHistory::stretches);
}

}  // namespace banditcheck
