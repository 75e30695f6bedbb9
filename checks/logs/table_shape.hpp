#pragma once

#include <banditcheck/checks/text/text.hpp>

#include <optional>

namespace banditcheck {

/// The names, or places, of the two columns by which a table is recognised.
struct KeyColumns {
  std::string action;
  std::string value;

  [[nodiscard]] bool go_by_place() const;
};

/// How a table of cells is laid out.
struct TableShape {
  char separator = ',';
  std::size_t width = 0;
  /// None without a header.
  Strings names = {};
  /// The place of the first row among the opening lines.
  std::size_t first_row = 0;
  /// 1 if each row begins with a name that the header leaves out, as R writes tables.
  std::size_t shift = 0;
  /// Whether that was inferred from the first cells being all different.
  bool has_bare_row_names = false;
  std::size_t action_place = 0;
  std::size_t value_place = 0;
  Strings notes = {};

  /// By name, or else by place. A name in the same letter case is preferred, so that `t` and `T`
  /// can both be there.
  [[nodiscard]] std::optional<std::size_t> place_of(const std::string& name) const;
  /// Whether a line has as many cells as a row, and a number for a value, if quotes are only text.
  [[nodiscard]] bool could_be_row(std::string_view line) const;
  /// The same, but it may have cells to spare.
  [[nodiscard]] bool could_hold_row(std::string_view line) const;
};

/// The number in psql's footer, "(4 rows)". Nothing for any other line.
std::optional<Count> rows_in_footer(std::string_view line);
/// Whether the line is a rule such as "-----+-----".
bool is_ruled_line(std::string_view line);

/// A line's cells if quotes are only text.
Strings rough_cells(std::string_view line, char separator);

}  // namespace banditcheck
