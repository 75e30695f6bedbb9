#include <banditcheck/checks/formats/trace_reader.hpp>
#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <utility>

#include <algorithm>
#include <charconv>

namespace banditcheck {

TraceReader::TraceReader(const std::string& path, const TraceLayout& layout)
    : lines_(path),
      header_(read_trace_header(lines_, layout)),
      parser_(header_.separator),
      actions_("action", layout.action_labels, layout.actions, layout.first_index),
      contexts_("context", layout.context_labels, layout.contexts, layout.first_index) {}

bool TraceReader::next() {
  if (const auto first_row = std::exchange(header_.first_row, std::nullopt)) {
    shift_ = 0;
    return parser_.feed(*first_row);
  }
  bool in_quotes = false;
  while (const auto text = lines_.next()) {
    if (!in_quotes && text->starts_with("# ")) continue;
    in_quotes = !parser_.feed(*text);
    const auto cells = parser_.cells();
    if (in_quotes || std::ranges::all_of(cells, &std::string::empty)) continue;
    if (!shift_) shift_ = cells.size() == header_.width + 1 && text->starts_with('"') ? 1 : 0;
    const std::size_t width = header_.width + *shift_;
    if (cells.size() < width || !std::ranges::all_of(cells.subspan(width), &std::string::empty)) {
      refuse("expected {} cells, as above, but found {}", width, cells.size());
    }
    return true;
  }
  if (in_quotes) refuse("a quote is never closed");
  return false;
}

const std::string& TraceReader::cell(const TraceHeader::Column& column) const {
  const std::string& text = parser_.cells()[column.place + shift_.value_or(0)];
  if (text.empty()) refuse("{}: the value is missing", column.name);
  return text;
}

std::string TraceReader::run() const {
  if (header_.run.size() == 1) return cell(header_.run.front());
  Strings parts;
  for (const TraceHeader::Column& column : header_.run) parts.push_back(csv_cell(cell(column)));
  return join(parts, ",");
}

std::optional<Count> TraceReader::time() const {
  if (!header_.time) return {};
  const std::string_view text = cell(*header_.time);
  Count plain = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), plain);
  if (error == std::errc() && end == text.end()) return plain;
  const Rational value = at_place("t", [&] { return parse_cell_number(text); });
  if (value.denominator() != 1 || abs(value) > limits::horizon) {
    refuse("t: {} is not a round's number; --column t= ignores this column", quote(text));
  }
  return value.numerator().get_si();
}

Rational TraceReader::reward() const {
  const std::string& text = cell(header_.reward);
  Rational value = at_place("reward", [&] { return parse_cell_number(text); });
  if (value.sign() < 0 || value.numerator() > value.denominator()) {
    refuse("reward: {} is not between 0 and 1", quote(text));
  }
  return value;
}

std::optional<double> TraceReader::propensity() const {
  if (!header_.propensity) return {};
  const std::string& text = parser_.cells()[header_.propensity->place + shift_.value_or(0)];
  if (is_missing_value(text)) return {};
  return at_place("propensity", [&] { return parse_cell_number(text); }).to_double();
}

}  // namespace banditcheck
