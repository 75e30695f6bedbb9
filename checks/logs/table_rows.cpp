#include <banditcheck/checks/logs/table_rows.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/logs/table_finder.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>

namespace banditcheck {

TableRows::TableRows(LineReader& lines, const KeyColumns& keys)
    : lines_(lines), shape_(find_table(lines, keys)), parser_(shape_.separator) {
  for (std::size_t line = 0; line < shape_.first_row; ++line) lines_.next();
}

bool TableRows::next() {
  while (const auto text = lines_.next()) {
    if (is_comment(*text)) continue;
    if (!parser_.feed(*text)) finish_quoted_row(*text);
    const auto cells = parser_.cells();
    if (std::ranges::all_of(cells, &std::string::empty)) continue;
    const std::size_t width = shape_.shift + shape_.width;
    if (cells.size() < width || !std::ranges::all_of(cells.subspan(width), &std::string::empty))
      refuse("expected {} cells, as above, but found {}", width, cells.size());
    return true;
  }
  return false;
}

bool TableRows::is_comment(std::string_view text) const {
  if (!text.starts_with("# ")) return false;
  const Strings cells = rough_cells(text, shape_.separator);
  const auto holds_number = [](const std::string& one) { return number_in(one).has_value(); };
  if (shape_.separator != ' ' && cells.size() >= shape_.width &&
      std::ranges::any_of(cells, holds_number))
    refuse("this could be a comment or a row; remove it, or put its first cell in quotes");
  return true;
}

/// Two stray quotes make one cell of all the rows between them, which must not pass in silence.
void TableRows::finish_quoted_row(std::string_view first_line) {
  const Count start = lines_.number();
  bool are_rows = shape_.could_be_row(first_line);
  for (bool is_whole = false; !is_whole;) {
    const auto text = lines_.next();
    if (!text) refuse("a quote in line {} is never closed", start);
    are_rows = are_rows && (text->empty() || shape_.could_be_row(*text));
    is_whole = parser_.feed(*text);
  }
  if (are_rows) {
    refuse(
        "a quote in line {} makes one cell of what look like rows, up to here; if they are, "
        "remove the quote",
        start);
  }
}

}  // namespace banditcheck
