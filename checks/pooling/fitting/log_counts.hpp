#pragma once

#include <array>
#include <banditcheck/checks/pooling/fitting/score_scale.hpp>
#include <banditcheck/checks/statistics/chances.hpp>
#include <map>

namespace banditcheck {

/// Of some numbers, one for each row.
struct Moments {
  Count rows = 0;
  double sum = 0;
  double squares = 0;

  void add(double number) { merge({1, number, number * number}); }
  void merge(const Moments& other) {
    rows += other.rows;
    sum += other.sum;
    squares += other.squares;
  }
  [[nodiscard]] double mean() const { return sum / static_cast<double>(rows); }
};

/// The scores of the rows that have one action and one context.
struct LogCell {
  static constexpr std::size_t quarters = 4;

  Moments all;
  std::map<std::size_t, Moments> by_bin;
  /// Of the whole log, in order of time.
  std::array<Moments, quarters> by_quarter;

  void merge(const LogCell& other);
  /// How many of its rows are in the bins from `first` to before `end`.
  [[nodiscard]] Frequency in_bins(std::size_t first, std::size_t end) const;
};

/// One action's rows over time. Every stretch of the log has as many rows as another.
struct ActionHistory {
  static constexpr std::size_t stretches = 16;

  Count rows = 0;
  /// How often it came after another action, or first.
  Count spells = 0;
  std::array<Moments, stretches> scores;
  /// The bins' numbers, scaled to [0, 1]. Unlike scores, they have no heavy tail.
  std::array<Moments, stretches> grades;
};

/// The sums of a log. Their size does not depend on the number of rows.
struct LogCounts {
  /// A cell with fewer rows is thin.
  static constexpr Count enough_rows = 30;

  explicit LogCounts(const RecordedLog& log);

  Count rows;
  Strings actions;
  Strings contexts;
  ScoreScale scale;
  /// By action and context. Only those with a row are here.
  std::map<std::pair<Action, Context>, LogCell> cells;
  std::vector<ActionHistory> histories;
  /// False if, in every context, each action's rows all come before the next action's.
  bool actions_overlap = false;
  /// If so, the order of the rows says nothing of time.
  bool is_sorted_by_value;

  [[nodiscard]] std::size_t unseen_cells() const {
    return actions.size() * contexts.size() - cells.size();
  }
  [[nodiscard]] Count rows_in(Action action, Context context) const;
  [[nodiscard]] std::vector<std::vector<Count>> rows_by_cell() const;
  /// How many rows come before this stretch.
  [[nodiscard]] Count rows_before(std::size_t stretch) const;
};

}  // namespace banditcheck
