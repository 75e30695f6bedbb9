#pragma once

#include <banditcheck/checks/logs/row_source.hpp>

#include <unordered_map>

namespace banditcheck {

/// Reads a column of numbers. "1,234" may have decimals or thousands, so it is read with decimals
/// only if another cell, such as "0,5", shows that the column has them.
class NumberColumn {
 public:
  NumberColumn(const RowSource& rows, LogColumn column) : rows_(rows), column_(std::move(column)) {}

  /// Of the current row. Valid until the next call.
  const Rational& read();
  /// After the last row: refuses if some cell could have been another number.
  void require_clear_marks() const;
  [[nodiscard]] const LogColumn& column() const { return column_; }

 private:
  /// What the column shows of the point, or of the comma.
  struct Mark {
    bool is_decimal = false;
    /// The first cell in which it could part thousands.
    std::string doubtful_cell = {};
    Count line = 0;
  };

  void note_mark(const std::string& text);

  const RowSource& rows_;
  LogColumn column_;
  Mark point_;
  Mark comma_;
  /// Most logs repeat a few values.
  std::unordered_map<std::string, Rational> known_;
  Rational latest_;
};

}  // namespace banditcheck
