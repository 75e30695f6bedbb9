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
    if (is_comment(*text) || is_frame(*text)) continue;
    if (!parser_.feed(*text)) finish_quoted_row(*text);
    if (std::ranges::all_of(parser_.cells(), &std::string::empty)) continue;
    require_width();
    if (shape_.has_bare_row_names) require_new_row_name();
    ++rows_;
    return true;
  }
  return false;
}

RowSource::Label TableRows::label() const {
  const auto cells = parser_.cells();
  const auto word = std::ranges::find_if(cells, is_word);
  if (word == cells.end()) return {};
  const auto place = static_cast<std::size_t>(word - cells.begin());
  return {place < shape_.shift ? shape_.width : place - shape_.shift, *word};
}

void TableRows::require_width() const {
  const auto cells = parser_.cells();
  const std::size_t width = shape_.shift + shape_.width;
  if (cells.size() >= width && std::ranges::all_of(cells.subspan(width), &std::string::empty))
    return;
  refuse("expected {} cells, as above, but found {}{}", width, cells.size(),
         rows_ == 0 && cells.size() == width + 1
             ? "; if the first is the row's name, give that column a name in the header"
             : "");
}

void TableRows::require_new_row_name() {
  constexpr std::size_t most_kept = 200;
  const std::string& name = parser_.cells().front();
  if (first_row_names_.contains(name)) {
    refuse(
        "each row has one cell more than the header, but {} comes twice, so the first may be no "
        "row name; give every column a name in the header",
        quote(name));
  }
  if (first_row_names_.size() < most_kept) first_row_names_.insert(name);
}

/// What psql prints around the rows.
bool TableRows::is_frame(std::string_view text) const {
  const auto stated = rows_in_footer(text);
  if (stated && *stated != rows_)
    refuse("this footer counts {} rows, but {} stand above it; export the table again", *stated,
           rows_);
  return stated || (rows_ == 0 && is_ruled_line(text));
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
  // One line of a true cell may well look like a row: that with the row's other cells.
  int like_rows = shape_.could_hold_row(first_line) ? 1 : 0;
  for (bool is_whole = false; !is_whole;) {
    const auto text = lines_.next();
    if (!text) refuse("a quote in line {} is never closed", start);
    if (shape_.could_hold_row(*text)) ++like_rows;
    is_whole = parser_.feed(*text);
  }
  if (like_rows > 1) {
    refuse(
        "a quote in line {} makes one cell of what look like rows, up to here; if they are, "
        "remove the quote",
        start);
  }
}

}  // namespace banditcheck
