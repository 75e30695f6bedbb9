#include <banditcheck/checks/logs/table_margins.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace banditcheck {
namespace {

/// As pandas names the columns of a table that has no names: 0, 1, 2 and so on.
bool counts_up(const Strings& cells) {
  const std::size_t skipped = !cells.empty() && cells.front().empty() ? 1 : 0;
  const auto counts_from = [&](std::size_t first) {
    for (std::size_t i = skipped; i < cells.size(); ++i) {
      if (cells[i] != std::to_string(first + i - skipped)) return false;
    }
    return true;
  };
  return cells.size() > skipped + 1 && (counts_from(0) || counts_from(1));
}

bool has_both_keys(const Strings& cells, const KeyColumns& keys) {
  return std::ranges::count(cells, keys.action) > 0 && std::ranges::count(cells, keys.value) > 0;
}

/// Whether the first row stands outside the index that the first column has below it.
bool stands_above_index(std::span<const Strings> rows, const TableShape& shape) {
  if (rows.size() < 2) return false;
  if (rows[0].front().empty()) return !rows[1].front().empty();
  if (rows.size() < 4 || shape.action_place == 0 || shape.value_place == 0) return false;
  const std::size_t first = rows[1].front() == "0" ? 0 : std::stoul(rows[0].front());
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].front() != std::to_string(first + row - 1)) return false;
  }
  return true;
}

bool all_differ_at(std::span<const Strings> rows, std::size_t place) {
  std::set<std::string_view> met;
  return std::ranges::all_of(rows,
                             [&](const Strings& row) { return met.insert(row[place]).second; });
}

}  // namespace

bool has_keys_as_numbered_names(const Strings& cells, const KeyColumns& keys) {
  if (!counts_up(cells) || !has_both_keys(cells, keys)) return false;
  // There is no place 0, and an index is neither an action nor a reward.
  const std::size_t least = std::min(std::stoul(keys.action), std::stoul(keys.value));
  return least == 0 || (least == 1 && cells.front().empty());
}

bool opens_with_numbered_header(std::span<const Strings> rows, const KeyColumns& keys, Count line,
                                TableShape& shape) {
  if (rows.empty() || !counts_up(rows.front())) return false;
  if (stands_above_index(rows, shape)) {
    if (has_both_keys(rows.front(), keys) && rows.front().front() != "1") {
      refuse("{} and {} could be places, or names in this header; name the columns with words",
             keys.action, keys.value);
    }
    shape.notes.push_back(fmt::format("line {} numbers the columns, and was skipped", line));
    return true;
  }
  // Many a log of two columns does begin with "0,1".
  if (rows.front() != Strings{"0", "1"}) {
    refuse(
        "this could be a row, or a header that numbers the columns, as pandas writes one; put a "
        "header of words above it if it is a row, or else in its place");
  }
  shape.notes.push_back(fmt::format(
      "line {} was read as a round; if it is a header that numbers the columns, as pandas writes "
      "one, remove it",
      line));
  return false;
}

bool begin_with_row_names(std::span<const Strings> rows, const TableShape& shape) {
  if (!all_differ_at(rows, 0) || !holds_value(rows.front()[shape.value_place + 1])) return false;
  const auto has_value_in_place = [&](const Strings& row) {
    return holds_value(row[shape.value_place]) || is_missing_value(row[shape.value_place]);
  };
  if (std::ranges::none_of(rows, has_value_in_place)) return true;
  // Otherwise no action would be played twice. A decimal comma adds a cell too, so it takes more
  // rows to rule that out.
  const std::size_t least_rows = shape.separator == ',' ? 10 : 4;
  return rows.size() >= least_rows && all_differ_at(rows, shape.action_place);
}

}  // namespace banditcheck
