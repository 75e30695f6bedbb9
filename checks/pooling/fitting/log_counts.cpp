#include <algorithm>
#include <banditcheck/checks/pooling/fitting/log_counts.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

namespace banditcheck {
namespace {

class LogCounter {
 public:
  void add(const Observation& row) {
    const auto& [action, context, reward, time] = row;
    if (reward < 0 || reward > 1) refuse("reward: it is not between 0 and 1");
    LogCell& cell = cells_[{action, context}];
    ++cell.rows;
    const std::size_t bin =
        std::min<std::size_t>(LogCounts::bins - 1, (reward * LogCounts::bins).floor().get_ui());
    ++cell.by_bin[bin];
    cell.sum_by_bin[bin] += reward.to_double();
    if (values_.size() > LogCounts::most_values) return;
    const auto place =
        static_cast<std::size_t>(std::ranges::find(values_, reward) - values_.begin());
    if (place == values_.size()) values_.push_back(reward);
    ++cell.by_value[place];
  }

  /// Renumbers by name, so that the order of the rows changes nothing.
  LogCounts finish(const LogSummary& log) {
    LogCounts counts;
    counts.actions = log.actions.names;
    counts.contexts = log.contexts.names;
    counts.notes = log.notes;
    const auto& action_places = log.actions.places;
    const auto& context_places = log.contexts.places;
    counts.rows_by_action.resize(action_places.size());
    if (values_.size() <= LogCounts::most_values) counts.values = values_;
    for (auto& [key, cell] : cells_) {
      if (counts.is_binned()) cell.by_value.clear();
      counts.rows_by_action[action_places[key.first]] += cell.rows;
      counts.cells[{action_places[key.first], context_places[key.second]}] = std::move(cell);
    }
    return counts;
  }

 private:
  std::map<std::pair<Action, Context>, LogCell> cells_;
  Row values_;
};

}  // namespace

void LogCell::merge(const LogCell& other) {
  rows += other.rows;
  for (const auto& [value, times] : other.by_value) by_value[value] += times;
  for (const auto& [bin, times] : other.by_bin) by_bin[bin] += times;
  for (const auto& [bin, sum] : other.sum_by_bin) sum_by_bin[bin] += sum;
}

Count LogCounts::rows_in(Action action, Context context) const {
  const auto cell = cells.find({action, context});
  return cell == cells.end() ? 0 : cell->second.rows;
}

LogCounts count_log(const std::string& path, const LogOptions& options) {
  LogCounter counter;
  return counter.finish(
      LogFile(path, options).read([&](const Observation& row) { counter.add(row); }));
}

}  // namespace banditcheck
