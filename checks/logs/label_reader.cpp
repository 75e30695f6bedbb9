#include <banditcheck/checks/logs/label_reader.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

LabelReader::LabelReader(std::string kind, Labels labels, std::size_t size,
                         std::optional<Count> first_index, Count usual_first)
    : kind_(std::move(kind)),
      labels_(std::move(labels)),
      size_(size),
      first_(first_index.value_or(usual_first)) {
  for (std::size_t index = 0; index < labels_.names.size(); ++index) {
    const std::string& name = labels_.names[index];
    const auto number = number_in(name);
    if (number && first_index) continue;
    const auto add = [index](Positions& positions, const std::string& key) {
      const auto [entry, is_new] = positions.emplace(key, index);
      if (!is_new) entry->second.reset();
    };
    exactly_[with_plain_line_ends(name)] = index;
    add(by_spelling_key_, spelling_key(name));
    if (number) add(by_value_, number->to_string());
  }
}

std::size_t LabelReader::read(const std::string& cell) {
  if (const auto met = cells_met_.find(cell); met != cells_met_.end()) return met->second;
  const std::size_t index = at_place(kind_, [&] { return look_up(cell); });
  if (cells_met_.size() < 4 * size_) cells_met_[cell] = index;
  return index;
}

std::size_t LabelReader::look_up(const std::string& cell) {
  if (const auto index = by_name(std::string(without_formula_guard(cell)))) return *index;
  if (const auto index = by_name(cell)) return *index;
  if (!labels_.names.empty() && (!by_value_.empty() || !number_in(cell)))
    refuse("unknown name {}; {}", quote(cell), suggest(cell, labels_.names));
  return by_number(cell);
}

std::optional<std::size_t> LabelReader::by_name(const std::string& name) {
  const std::string key = spelling_key(name);
  const auto number = number_in(name);
  std::optional<std::size_t> index;
  if (const auto exact = exactly_.find(name); exact != exactly_.end()) {
    index = exact->second;
  } else if (by_spelling_key_.contains(key)) {
    index = by_spelling_key_.at(key);
  } else if (number && by_value_.contains(number->to_string())) {
    index = by_value_.at(number->to_string());
  } else {
    return {};
  }
  if (!index) refuse("{} could be more than one of the environment's names", quote(name));
  const std::string& spelling = could_part_thousands(name) ? name : key;
  if (const std::string& met = keys_met_.try_emplace(*index, spelling).first->second;
      met != spelling) {
    refuse("{} and {} are two names, and the environment has only {}", quote(met), quote(name),
           quote(labels_[*index]));
  }
  return index;
}

std::size_t LabelReader::by_number(const std::string& cell) const {
  const Rational index = parse_cell_number(cell) - first_;
  if (index.denominator() != 1 || index < 0 || index >= size_) {
    refuse("{} is not one of {} to {}; see --first-index", quote(cell), first_,
           first_ + static_cast<Count>(size_) - 1);
  }
  return index.numerator().get_ui();
}

}  // namespace banditcheck
