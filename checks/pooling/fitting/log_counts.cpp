#include <algorithm>
#include <banditcheck/checks/formats/trace_reader.hpp>
#include <banditcheck/checks/pooling/fitting/log_counts.hpp>
#include <banditcheck/checks/pooling/fitting/log_names.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

namespace banditcheck {
namespace {

class LogCounter {
 public:
  void add(const TraceReader& row) {
    const Action action = actions_.number_of(row.action_label());
    const Context context = contexts_.number_of(row.context_label());
    limits::require_size(actions_.names().size(), contexts_.names().size());
    const Rational reward = row.reward();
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
  LogCounts finish() {
    LogCounts counts;
    const auto sorted = [&counts](const LogNames& found, Strings& names) {
      std::vector<std::size_t> places(found.names().size());
      for (const std::size_t number : found.in_order()) {
        places[number] = names.size();
        names.push_back(found.names()[number]);
      }
      if (!found.note().empty()) counts.notes.push_back(found.note());
      return places;
    };
    const auto action_places = sorted(actions_, counts.actions);
    const auto context_places = sorted(contexts_, counts.contexts);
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
  LogNames actions_{"action"};
  LogNames contexts_{"context"};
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

LogCounts count_log(const std::string& path, const std::map<std::string, std::string>& columns) {
  const TraceLayout layout{
      .contexts = limits::contexts,
      .needs_context = columns.contains("context") && !columns.at("context").empty(),
      .columns = columns};
  TraceReader reader = at_place(path, [&] { return TraceReader(path, layout); });
  LogCounter counter;
  at_place([&] { return fmt::format("{}: line {}", path, reader.line()); },
           [&] {
             while (reader.next()) counter.add(reader);
           });
  LogCounts counts = counter.finish();
  if (counts.cells.empty()) refuse("{}: there is no round below the header", path);
  if (!reader.has_contexts())
    counts.notes.emplace_back(
        "there is no context column, so all rows share one context; see --column");
  return counts;
}

}  // namespace banditcheck
