#include <banditcheck/checks/formats/trace_labels.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <algorithm>
#include <cctype>

namespace banditcheck {

std::string loose_form(std::string_view cell) {
  const auto number = number_in(cell);
  return number ? number->to_string() : lower_case(cell);
}

std::optional<Rational> number_in(std::string_view cell) {
  try {
    return parse_cell_number(cell);
  } catch (const std::invalid_argument&) {
    return {};
  }
}

bool is_missing_value(std::string_view cell) {
  return std::ranges::count(Strings{"", "na", "nan", "null", "none", "missing"}, lower_case(cell)) >
         0;
}

Rational parse_cell_number(std::string_view cell) {
  if (cell.empty() || std::isalpha(static_cast<unsigned char>(cell.front())) != 0) {
    const std::string word = lower_case(cell);
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    if (is_missing_value(word)) refuse("the value is missing");
  }
  if (cell.find(',') == std::string_view::npos) return parse_rational(cell);
  std::string with_point(cell);
  std::ranges::replace(with_point, ',', '.');
  return parse_rational(with_point);
}

LabelReader::LabelReader(std::string kind, Labels labels, std::size_t size,
                         std::optional<Count> first_index)
    : kind_(std::move(kind)), labels_(std::move(labels)), size_(size), first_index_(first_index) {
  for (std::size_t index = 0; index < labels_.names.size(); ++index) {
    const std::string& name = labels_.names[index];
    const bool is_numeric = number_in(name).has_value();
    if (is_numeric && first_index) continue;
    has_numeric_names_ = has_numeric_names_ || is_numeric;
    known_[name] = index;
    const auto [entry, is_new] = loosely_.emplace(loose_form(name), index);
    if (!is_new) entry->second.reset();
  }
}

std::size_t LabelReader::read(const std::string& cell) {
  const auto known = known_.find(cell);
  if (known != known_.end()) return known->second;
  const std::size_t index = at_place(kind_, [&] { return look_up(cell); });
  if (known_.size() < 4 * size_ && cell.size() < 64) known_[cell] = index;
  return index;
}

std::size_t LabelReader::look_up(const std::string& cell) const {
  // The apostrophe keeps a spreadsheet from taking a name for a formula.
  if (cell.starts_with('\'') && known_.contains(cell.substr(1))) return known_.at(cell.substr(1));
  if (const auto named = loosely_.find(loose_form(cell)); named != loosely_.end()) {
    if (const auto index = named->second) return *index;
    refuse("{} could be more than one of the environment's names", quote(cell));
  }
  if (!cell.empty() && !labels_.names.empty() && (has_numeric_names_ || !number_in(cell))) {
    refuse("unknown name {}; {}", quote(cell), suggest(cell, labels_.names));
  }
  const Count first = first_index_.value_or(0);
  const Rational index = parse_cell_number(cell) - first;
  if (index.denominator() != 1 || index < 0 || index >= size_) {
    refuse("{} is not one of {} to {}; see --first-index", quote(cell), first,
           first + static_cast<Count>(size_) - 1);
  }
  return index.numerator().get_ui();
}

}  // namespace banditcheck
