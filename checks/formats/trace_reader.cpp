#include <banditcheck/checks/formats/trace_reader.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <algorithm>
#include <charconv>

namespace banditcheck {
namespace {

Strings column_names(const TraceLayout& layout) {
  const Strings roles{"action", "reward", "context", "t", "run"};
  Strings names = roles;
  for (const auto& [role, name] : layout.columns) {
    const auto known = std::ranges::find(roles, lower_case(role));
    if (known == roles.end()) refuse("--column: no role {}; {}", quote(role), suggest(role, roles));
    std::ranges::replace(names, lower_case(name), std::string());
    names[static_cast<std::size_t>(known - roles.begin())] = lower_case(name);
  }
  return names;
}

/// The cells of one line, in lower case; none if the separator does not fit it.
Strings header_cells(std::string_view text, char separator) {
  CsvParser parser(separator);
  Strings cells;
  try {
    if (!parser.feed(text)) return {};
  } catch (const std::invalid_argument&) {
    return {};
  }
  for (const std::string& cell : parser.cells()) cells.push_back(lower_case(cell));
  return cells;
}

}  // namespace

TraceReader::TraceReader(const std::string& path, const TraceLayout& layout)
    : lines_(path),
      names_(column_names(layout)),
      actions_("action", layout.action_labels, layout.actions, layout.first_index),
      contexts_("context", layout.context_labels, layout.contexts, layout.first_index) {
  find_header();
  if (layout.contexts == 1) places_[context_role].reset();
  if (layout.contexts > 1 && layout.needs_context && !has_contexts()) {
    refuse("line {}: no column {}, which this policy needs; see --column", line(),
           quote(names_[context_role]));
  }
  for (const Role role : {time_role, run_role}) {
    const bool was_asked_for = layout.columns.contains(role == run_role ? "run" : "t");
    if (was_asked_for && !names_[role].empty() && !places_.at(role)) {
      refuse("line {}: no column {}", line(), quote(names_[role]));
    }
  }
}

void TraceReader::find_header() {
  constexpr Count most_title_lines = 100;
  std::string first_line;
  for (auto text = lines_.next(); text && line() <= most_title_lines; text = lines_.next()) {
    if (first_line.empty()) first_line = *text;
    if (text->starts_with('#')) text->remove_prefix(1);  // As numpy writes a header.
    const auto fits = [&](char separator) { return try_header(*text, separator); };
    // A title may well mention both names, but seldom with spaces as its only punctuation.
    const bool is_spaced_title = text->find_first_of(",;:") != std::string_view::npos;
    if (std::ranges::any_of(std::string_view(is_spaced_title ? ",;\t|" : ",;\t| "), fits)) return;
  }
  if (first_line.empty()) refuse("the file is empty");
  refuse("no header with the columns {} and {}; the file begins {}; see --column",
         quote(names_[action_role]), quote(names_[reward_role]), quote(first_line));
}

bool TraceReader::try_header(std::string_view text, char separator) {
  const Strings cells = header_cells(text, separator);
  const auto has = [&](const std::string& name) {
    return !name.empty() && std::ranges::count(cells, name) > 0;
  };
  if (!has(names_[action_role]) || !has(names_[reward_role])) return false;
  if (separator == ' ' && has("and")) return false;
  for (std::size_t role = 0; role < names_.size(); ++role) {
    if (!has(names_[role])) continue;
    if (std::ranges::count(cells, names_[role]) > 1) {
      refuse("line {}: the column {} appears twice", line(), quote(names_[role]));
    }
    places_.at(role) = std::ranges::find(cells, names_[role]) - cells.begin();
  }
  width_ = cells.size();
  parser_ = CsvParser(separator);
  return true;
}

bool TraceReader::next() {
  bool in_quotes = false;
  while (const auto text = lines_.next()) {
    if (!in_quotes && text->starts_with("# ")) continue;
    in_quotes = !parser_.feed(*text);
    const auto cells = parser_.cells();
    if (in_quotes || std::ranges::all_of(cells, &std::string::empty)) continue;
    if (!shift_) shift_ = cells.size() == width_ + 1 && text->starts_with('"') ? 1 : 0;
    const std::size_t width = width_ + *shift_;
    if (cells.size() < width || !std::ranges::all_of(cells.subspan(width), &std::string::empty)) {
      refuse("expected {} cells, as in the header, but found {}", width, cells.size());
    }
    return true;
  }
  if (in_quotes) refuse("a quote is never closed");
  return false;
}

const std::string& TraceReader::cell(Role role) const {
  static const std::string absent;
  const auto& place = places_.at(role);
  if (!place) return absent;
  const std::string& text = parser_.cells()[*place + shift_.value_or(0)];
  if (text.empty()) refuse("{}: the value is missing", names_[role]);
  return text;
}

const std::string& TraceReader::run() const { return cell(run_role); }

std::optional<Count> TraceReader::time() const {
  const std::string_view text = cell(time_role);
  if (text.empty()) return {};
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
  const std::string& text = cell(reward_role);
  Rational value = at_place("reward", [&] { return parse_cell_number(text); });
  if (value.sign() < 0 || value.numerator() > value.denominator()) {
    refuse("reward: {} is not between 0 and 1", quote(text));
  }
  return value;
}

}  // namespace banditcheck
