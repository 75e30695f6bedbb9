#pragma once

#include <banditcheck/checks/pooling/fitting/cell_bets.hpp>
#include <banditcheck/checks/pooling/fitting/recent_actions.hpp>
#include <banditcheck/checks/statistics/chances.hpp>
#include <optional>

namespace banditcheck {

/// What was won by betting that one cell reaches one value at another rate than its context.
struct Winnings {
  /// The cell's place in its context.
  std::size_t cell = 0;
  double threshold = 0;
  /// Each cell starts with 1, for all its thresholds together.
  long double wealth = 0;
  /// The log of the likelihood ratio of the cell's totals against the others'.
  double contrast = 0;
};

/// All bets on the rows of one context. They use only the order of the values.
class ContextBets {
 public:
  /// Takes the number of rows that each cell will have.
  explicit ContextBets(const std::vector<Count>& rows_by_cell);

  void add(std::size_t cell, double value);
  [[nodiscard]] std::vector<Winnings> winnings() const;

 private:
  /// A value, and how often it was reached since it was chosen.
  struct Threshold {
    double value;
    Frequency in_all = {};
    std::vector<Frequency> by_cell = {};
  };
  /// The bets that compare each row with so many before it.
  struct Outlook {
    RecentActions recent;
    double share;
    std::vector<CellBets> by_cell;
  };

  void consider_as_threshold(double value);
  void split_crowded_gap();
  void add_threshold(double value);

  std::vector<bool> is_worth_a_bet_;
  std::vector<Outlook> outlooks_;
  std::vector<Threshold> thresholds_;
  std::vector<Surprise> surprises_;
  std::optional<Interval> seen_;
  std::size_t rows_ = 0;
  std::size_t next_review_ = 64;
  /// The values of the last rows before that review.
  std::vector<double> under_review_;
};

}  // namespace banditcheck
