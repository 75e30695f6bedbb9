#pragma once

#include <banditcheck/checks/logs/log_file.hpp>
#include <map>

namespace banditcheck {

/// The rows of a log that have one action and one context.
struct LogCell {
  /// How often each value, or each bin, was the reward.
  using Histogram = std::map<std::size_t, Count>;

  Count rows = 0;
  /// By place in `LogCounts::values`.
  Histogram by_value;
  Histogram by_bin;
  std::map<std::size_t, long double> sum_by_bin;

  void merge(const LogCell& other);
};

/// All that is kept of a log. Its size does not depend on the number of rows.
struct LogCounts {
  /// With more distinct rewards than this, only their bins are kept.
  static constexpr std::size_t most_values = 32;
  /// Of equal width. The last includes 1.
  static constexpr std::size_t bins = 10;

  Strings actions;
  Strings contexts;
  /// By action and context. Only those with a row are here.
  std::map<std::pair<Action, Context>, LogCell> cells;
  std::vector<Count> rows_by_action;
  /// The distinct rewards; none if there are too many.
  Row values;
  Strings notes;

  [[nodiscard]] bool is_binned() const { return values.empty(); }
  [[nodiscard]] std::size_t unseen_cells() const {
    return actions.size() * contexts.size() - cells.size();
  }
  [[nodiscard]] Count rows_in(Action action, Context context) const;
};

/// Reads the trace once. Refusals carry the file and the line.
LogCounts count_log(const std::string& path, const LogOptions& options);

}  // namespace banditcheck
