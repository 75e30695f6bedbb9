#include <banditcheck/checks/logs/table_shape.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>
#include <charconv>

namespace banditcheck {

bool KeyColumns::go_by_place() const { return is_place(action) && is_place(value); }

std::optional<std::size_t> TableShape::place_of(const std::string& name) const {
  if (name.empty()) return {};
  if (std::ranges::count(names, name) == 1) return std::ranges::find(names, name) - names.begin();
  const std::string key = column_key(name);
  const auto alike = std::ranges::count(names, key, column_key);
  if (alike > 1) refuse("the column {} appears twice", quote(name));
  if (alike == 1) return std::ranges::find(names, key, column_key) - names.begin();
  if (!is_place(name)) return {};
  if (std::stoul(name) < 1 || std::stoul(name) > width)
    refuse("no column {}: places go from 1 to {}", name, width);
  return std::stoul(name) - 1;
}

bool TableShape::could_be_row(std::string_view line) const {
  const Strings cells = rough_cells(line, separator);
  return cells.size() == shift + width && holds_value(cells[shift + value_place]);
}

bool TableShape::could_hold_row(std::string_view line) const {
  // Any prose has spaces to spare.
  if (separator == ' ') return could_be_row(line);
  const Strings cells = rough_cells(line, separator);
  return cells.size() >= shift + width && holds_value(cells[shift + value_place]);
}

std::optional<Count> rows_in_footer(std::string_view line) {
  if (!line.starts_with('(')) return {};
  Count rows = 0;
  const auto [end, error] = std::from_chars(line.begin() + 1, line.end(), rows);
  const std::string_view rest = trim({end, line.end()});
  if (error != std::errc() || (rest != "rows)" && rest != "row)")) return {};
  return rows;
}

bool is_ruled_line(std::string_view line) {
  return line.find_first_not_of("-+|: \t") == std::string_view::npos &&
         line.find("---") != std::string_view::npos;
}

Strings rough_cells(std::string_view line, char separator) {
  Strings cells = split(line, separator);
  if (separator == ' ') std::erase(cells, "");
  return cells;
}

}  // namespace banditcheck
