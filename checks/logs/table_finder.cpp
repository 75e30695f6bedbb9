#include <banditcheck/checks/logs/table_finder.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/logs/csv_parser.hpp>
#include <banditcheck/checks/logs/other_files.hpp>
#include <banditcheck/checks/logs/table_margins.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {
namespace {

bool has_number_at(const Strings& cells, std::size_t place) {
  return place < cells.size() && number_in(cells[place]);
}

class TableFinder {
 public:
  TableFinder(const LineReader& reader, const KeyColumns& keys)
      : reader_(reader), lines_(reader.opening()), keys_(keys) {}

  [[nodiscard]] TableShape find() const {
    constexpr std::size_t most_title_lines = 100;
    for (std::size_t line = 0; line < std::min(most_title_lines, lines_.size()); ++line) {
      const auto shape = at_place(fmt::format("line {}", reader_.number_of(line)), [&] {
        const auto headed = with_header_at(line);
        return headed || !keys_.go_by_place() ? headed : with_first_row_at(line);
      });
      if (shape) return *shape;
    }
    refuse_as_no_log(lines_, keys_);
  }

 private:
  /// A header or a row. A quoted cell may make it several lines long.
  struct Record {
    /// None if the separator does not fit.
    Strings cells = {};
    std::size_t end = 0;
    bool has_bare_quote = false;
  };

  [[nodiscard]] Record record_at(std::size_t line, char separator, std::size_t indent = 0) const {
    CsvParser parser(separator);
    try {
      for (; line < lines_.size(); ++line, indent = 0) {
        if (!parser.feed(std::string_view(lines_[line]).substr(indent))) continue;
        return {{parser.cells().begin(), parser.cells().end()}, line + 1, parser.met_bare_quote()};
      }
    } catch (const std::invalid_argument&) {
      return {};
    }
    return {};
  }

  [[nodiscard]] TableShape with_key_places(TableShape shape) const {
    shape.action_place = shape.place_of(keys_.action).value_or(0);
    shape.value_place = shape.place_of(keys_.value).value_or(0);
    return shape;
  }

  [[nodiscard]] bool is_header(const Strings& names, char separator) const {
    const auto has = [&names](const std::string& name) {
      return std::ranges::count(names, column_key(name), column_key) > 0;
    };
    if (separator == ' ' && has("and")) return false;
    if (keys_.go_by_place()) return has_keys_as_numbered_names(names, keys_);
    return names.size() > 1 && (has(keys_.action) || is_place(keys_.action)) &&
           (has(keys_.value) || is_place(keys_.value));
  }

  [[nodiscard]] std::optional<TableShape> with_header_at(std::size_t line) const {
    const std::string& text = lines_[line];
    // A title may well mention both names, but seldom with spaces as its only punctuation.
    const bool is_prose = !text.starts_with('"') && text.find_first_of(",;:") != std::string::npos;
    for (const char separator : std::string_view(is_prose ? ",;\t|" : ",;\t| ")) {
      // numpy writes a header as a comment.
      const Record header = record_at(line, separator, text.starts_with('#') ? 1 : 0);
      if (!is_header(header.cells, separator)) continue;
      TableShape shape =
          with_key_places({separator, header.cells.size(), header.cells, header.end});
      if (keys_.go_by_place()) {
        shape.notes.push_back(
            fmt::format("{} and {} were taken for names in line {}, not for places", keys_.action,
                        keys_.value, reader_.number_of(line)));
      }
      account_for_row_names(text.starts_with('"'), shape);
      for (std::size_t above = 0; above < line; ++above) account_for_title(above, shape);
      return shape;
    }
    return {};
  }

  struct Rows {
    std::vector<Strings> cells = {};
    bool begin_with_quotes = true;
    bool end_with_separators = true;
  };

  /// Those among the opening lines, up to any that cannot be read.
  [[nodiscard]] Rows rows_of(const TableShape& shape) const {
    Rows rows;
    for (std::size_t line = shape.first_row; line < lines_.size(); ++line) {
      const std::string& text = lines_[line];
      if (trim(text).empty() || text.starts_with("# ") || rows_in_footer(text)) continue;
      Record row = record_at(line, shape.separator);
      if (row.cells.empty()) break;
      line = row.end - 1;
      rows.cells.push_back(std::move(row.cells));
      rows.begin_with_quotes = rows.begin_with_quotes && text.starts_with('"');
      rows.end_with_separators = rows.end_with_separators && shape.separator != ' ' &&
                                 lines_[line].ends_with(shape.separator);
    }
    return rows;
  }

  void account_for_row_names(bool is_header_quoted, TableShape& shape) const {
    const Rows rows = rows_of(shape);
    const auto has_one_more = [&](const Strings& row) { return row.size() == shape.width + 1; };
    if (rows.cells.empty() || !std::ranges::all_of(rows.cells, has_one_more)) return;
    const bool are_quoted = is_header_quoted && rows.begin_with_quotes;
    if (!are_quoted && !begin_with_row_names(rows.cells, shape)) return;
    if (rows.end_with_separators) {
      refuse(
          "each row has one cell more than this header, and ends in an empty one; either row "
          "names or the last cells need a name in the header");
    }
    shape.shift = 1;
    shape.has_bare_row_names = !are_quoted;
    if (!are_quoted)
      shape.notes.emplace_back(
          "each row has one cell more than the header; the first was taken for its name");
  }

  void account_for_title(std::size_t line, TableShape& shape) const {
    if (lines_[line].starts_with('#') || !shape.could_be_row(lines_[line])) return;
    if (has_number_at(rough_cells(lines_[line], shape.separator), shape.shift + shape.action_place))
      refuse("the header stands below a row, line {}; move it to the top", reader_.number_of(line));
    shape.notes.push_back(fmt::format("line {} was skipped, as is all that stands above the header",
                                      reader_.number_of(line)));
  }

  [[nodiscard]] bool is_row(const Strings& cells) const {
    const auto numbers = std::ranges::count_if(
        cells, [](const std::string& cell) { return number_in(cell).has_value(); });
    const std::size_t place = std::stoul(keys_.value) - 1;
    if (cells.size() < 2 || place >= cells.size()) return numbers >= 2;
    const std::string& value = cells[place];
    return numbers >= 2 || number_in(value) ||
           (is_missing_value(value) && (numbers > 0 || !value.empty()));
  }

  /// A lone "t" is likelier a column's name.
  [[nodiscard]] bool opens_truth_letters(std::size_t line, char separator) const {
    const std::size_t place = std::stoul(keys_.value) - 1;
    const auto has_letter = [place](const Record& row) {
      return row.cells.size() > std::max<std::size_t>(1, place) &&
             truth_letter_in(row.cells[place]).has_value();
    };
    const Record first = record_at(line, separator);
    return has_letter(first) && has_letter(record_at(first.end, separator));
  }

  /// The spaces of a title such as "Run 3" part no cells in the rows.
  [[nodiscard]] bool has_spaces_below(std::size_t line) const {
    bool is_last = true;
    for (++line; line < lines_.size(); ++line) {
      if (trim(lines_[line]).empty() || lines_[line].starts_with('#')) continue;
      if (trim(lines_[line]).find(' ') != std::string_view::npos) return true;
      is_last = false;
    }
    return is_last;
  }

  /// A row whose quotes are amiss is still a row, for the reader to refuse.
  [[nodiscard]] std::optional<TableShape> with_first_row_at(std::size_t line) const {
    if (lines_[line].starts_with('#')) return {};
    for (const bool heeds_quotes : {true, false}) {
      // The comma comes late, since it may be a decimal one.
      for (const char separator : std::string_view("\t;|, ")) {
        const Record row = heeds_quotes ? record_at(line, separator)
                                        : Record{rough_cells(lines_[line], separator)};
        if (row.has_bare_quote || !(is_row(row.cells) || opens_truth_letters(line, separator)) ||
            (separator == ' ' && !has_spaces_below(line)))
          continue;
        const std::size_t width = record_at(line, separator).cells.size();
        return past_numbered_header(with_rows_above(
            with_key_places({separator, width > 0 ? width : row.cells.size(), {}, line})));
      }
    }
    return {};
  }

  /// Now that the separator is known, a line that was passed over may prove to be a faulty row.
  [[nodiscard]] TableShape with_rows_above(TableShape shape) const {
    for (std::size_t line = 0; line < shape.first_row; ++line) {
      const Strings cells = rough_cells(lines_[line], shape.separator);
      if (shape.separator == ' ' && (cells.size() != shape.width || lines_[line].starts_with('#')))
        continue;
      if (has_number_at(cells, shape.action_place) || has_number_at(cells, shape.value_place)) {
        shape.first_row = line;
      } else if (Record header = record_at(line, shape.separator, lines_[line].starts_with('#'));
                 header.cells.size() == shape.width) {
        shape.names = std::move(header.cells);
        // A place must stay one.
        std::ranges::replace_if(shape.names, is_place, "");
      }
    }
    if (shape.first_row > 0) {
      shape.notes = {fmt::format("the rows begin at line {}; what stands above was skipped",
                                 reader_.number_of(shape.first_row))};
    }
    return shape;
  }

  [[nodiscard]] TableShape past_numbered_header(TableShape shape) const {
    const Count line = reader_.number_of(shape.first_row);
    if (shape.names.empty() && opens_with_numbered_header(rows_of(shape).cells, keys_, line, shape))
      shape.first_row = record_at(shape.first_row, shape.separator).end;
    return shape;
  }

  const LineReader& reader_;
  const Strings& lines_;
  const KeyColumns& keys_;
};

}  // namespace

TableShape find_table(const LineReader& lines, const KeyColumns& keys) {
  return TableFinder(lines, keys).find();
}

}  // namespace banditcheck
