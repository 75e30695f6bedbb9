#pragma once

#include <banditcheck/checks/logs/number_column.hpp>

namespace banditcheck {

/// Reads a column of numbers, or of dates.
class TimeColumn {
 public:
  TimeColumn(const RowSource& rows, LogColumn column)
      : rows_(rows), numbers_(rows, std::move(column)) {}

  /// Of the current row. A date is in seconds since 1970. It is exact, since a double cannot
  /// tell nanoseconds apart.
  Rational read();
  void require_clear_marks() const { numbers_.require_clear_marks(); }
  [[nodiscard]] bool holds_dates() const { return holds_dates_.value_or(false); }

 private:
  const RowSource& rows_;
  NumberColumn numbers_;
  /// Known from the first row on.
  std::optional<bool> holds_dates_;
};

}  // namespace banditcheck
