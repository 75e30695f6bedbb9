#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/logs/feature_columns.hpp>
#include <banditcheck/checks/policies/regressions.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace banditcheck {

namespace {

using FeatureGrid = std::vector<std::vector<double>>;

constexpr std::string_view opening_brackets = "[({";
constexpr std::string_view closing_brackets = "])}";
constexpr std::string_view list_marks = "[({])},; \t\r\n";

double feature_in(std::string_view word) {
  double value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  if (error != std::errc() || end != word.end() || !std::isfinite(value))
    value = parse_cell_number(word).to_double();
  if (std::abs(value) > limits::reward) refuse("{} is past the limit of 1e9 in size", quote(word));
  return value;
}

/// Of JSON, Python, NumPy or PostgreSQL. Each innermost pair of brackets is a row.
FeatureGrid lists_in(std::string_view text) {
  FeatureGrid rows;
  int depth = 0;
  bool is_in_row = false;
  bool has_comma = false;
  for (std::size_t at = 0; at < text.size();) {
    const char mark = text[at];
    const std::size_t end = std::min(text.find_first_of(list_marks, at), text.size());
    if (end > at) {
      if (!is_in_row) refuse("{} is in no list of its own", quote(text.substr(at, end - at)));
      rows.back().push_back(feature_in(text.substr(at, end - at)));
      at = end;
      has_comma = false;
      continue;
    }
    ++at;
    if (mark == ',' && std::exchange(has_comma, true)) refuse("a list has an empty place");
    if (opening_brackets.find(mark) != std::string_view::npos) {
      if (++depth > 2 || (is_in_row && !rows.back().empty()))
        refuse("expected a list of numbers, or a list of such lists");
      if (!is_in_row) rows.emplace_back();
      is_in_row = true;
      has_comma = true;
    } else if (closing_brackets.find(mark) != std::string_view::npos) {
      is_in_row = has_comma = false;
      if (--depth <= 0 && at < text.size())
        refuse("{} follows the end of the list", quote(text.substr(at)));
    }
  }
  if (depth != 0) refuse("a list is not closed");
  return rows;
}

/// Without what NumPy's `repr` adds: array(…, dtype=float32), and np.float64(…) around a number.
std::string without_wrappers(std::string_view text) {
  if (text.starts_with("array([") && text.rfind(']') != std::string_view::npos)
    text = text.substr(text.find('['), text.rfind(']') + 1 - text.find('['));
  std::string plain(text);
  for (std::size_t start = 0; (start = plain.find("np.", start)) != std::string::npos;) {
    const std::size_t open = plain.find('(', start);
    const std::size_t close = plain.find(')', open);
    if (close == std::string::npos) break;
    plain[close] = ' ';
    plain.replace(start, open + 1 - start, open + 1 - start, ' ');
  }
  return plain;
}

FeatureGrid features_in(std::string_view cell) {
  const std::string plain = without_wrappers(trim(cell));
  const std::string_view text = trim(plain);
  if (text.empty()) refuse("the value is missing");
  if (opening_brackets.find(text.front()) != std::string_view::npos) return lists_in(text);
  // A lone comma may be a decimal one.
  if (const auto number = number_in(text))
    return {{text.find(',') == std::string_view::npos ? feature_in(text) : number->to_double()}};
  if (text.find(',') != std::string_view::npos && text.find(", ") == std::string_view::npos &&
      text.find_first_of("; ") != std::string_view::npos)
    refuse("the commas of {} could be decimal ones; write the list as [0.5, 1]", quote(text));
  return lists_in(fmt::format("[{}]", text));
}

/// A single row goes beside each of the other's.
void put_beside(FeatureGrid& all, const FeatureGrid& more) {
  if (all.size() == 1) all.resize(more.size(), std::vector(all.front()));
  if (more.size() != 1 && more.size() != all.size())
    refuse("it has {} rows, and an earlier column has {}", more.size(), all.size());
  for (std::size_t row = 0; row < all.size(); ++row) {
    const std::vector<double>& added = more[more.size() == 1 ? 0 : row];
    if (added.empty() || added.size() != more.front().size())
      refuse("its rows must be equally long, and not empty");
    all[row].insert(all[row].end(), added.begin(), added.end());
  }
}

}  // namespace

FeatureColumns::FeatureColumns(RowSource& rows, std::vector<LogColumn> columns)
    : rows_(rows), columns_(std::move(columns)) {
  for (const LogColumn& column : columns_) rows.expect_lists(column.number);
}

SharedFeatures FeatureColumns::read() {
  if (columns_.empty()) return {};
  FeatureGrid all(1);
  for (const LogColumn& column : columns_) {
    const std::string& cell = rows_.filled_cell(column);
    at_place(column.name, [&] { put_beside(all, features_in(cell)); });
  }
  const std::size_t size = all.front().size();
  if (size > static_cast<std::size_t>(limits::features))
    refuse("{} features are past the limit of {}", size, with_commas(limits::features));
  if (size_ != 0 && size != size_)
    refuse("there are {} features here, and {} in the first row", size, size_);
  size_ = size;
  return features_of(all);
}

}  // namespace banditcheck
