#include <banditcheck/checks/logs/name_columns.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <fmt/format.h>

namespace banditcheck {

NameColumns::NameColumns(const RowSource& rows, const std::vector<LogColumn>& columns,
                         const std::map<std::size_t, Row>& bins)
    : rows_(rows), current_(columns.size()) {
  for (const LogColumn& column : columns) {
    const auto cuts = bins.find(column.number);
    parts_.push_back({{rows, column}, cuts == bins.end() ? Row() : cuts->second});
  }
}

std::size_t NameColumns::number_in_part(Part& part) const {
  if (!part.cuts.empty()) {
    return static_cast<std::size_t>(std::ranges::upper_bound(part.cuts, part.numbers.read()) -
                                    part.cuts.begin());
  }
  const std::string& cell = rows_.filled_cell(part.numbers.column());
  return at_place(part.name(), [&] { return part.names.number_of(cell); });
}

std::size_t NameColumns::number() {
  for (std::size_t i = 0; i < parts_.size(); ++i) current_[i] = number_in_part(parts_[i]);
  const std::size_t found =
      is_plain() ? current_.front() : numbers_.try_emplace(current_, size()).first->second;
  if (found == size()) labels_.push_back(joint_label());
  return found;
}

const std::string& NameColumns::label() {
  return is_plain() ? rows_.filled_cell(parts_.front().numbers.column()) : label_of(number());
}

std::string NameColumns::Part::label(std::size_t number) const {
  if (cuts.empty()) {
    // Quotes keep two different sets of values from giving one name.
    const std::string value = names.plain_name(number);
    return name() + "=" +
           (value.find_first_of(",\"") == std::string::npos ? value : csv_cell(value));
  }
  if (number == cuts.size()) return name() + ">=" + exact_text(cuts.back());
  return (number == 0 ? "" : exact_text(cuts[number - 1]) + "<=") + name() + "<" +
         exact_text(cuts[number]);
}

std::string NameColumns::joint_label() const {
  if (parts_.empty()) return "0";
  if (is_plain()) return parts_.front().names.plain_name(current_.front());
  Strings labels;
  labels.reserve(parts_.size());
  for (std::size_t i = 0; i < parts_.size(); ++i) labels.push_back(parts_[i].label(current_[i]));
  return join(labels, ",");
}

SortedNames NameColumns::sorted() const {
  if (is_plain()) return parts_.front().names.sorted();
  std::vector<std::vector<std::size_t>> keys(size());
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const std::vector<std::size_t> places = parts_[i].names.sorted().places;
    for (const auto& [in_parts, found] : numbers_)
      keys[found].push_back(parts_[i].cuts.empty() ? places[in_parts[i]] : in_parts[i]);
  }
  SortedNames result{Strings(size()), places_by(keys)};
  for (std::size_t i = 0; i < size(); ++i) result.names[result.places[i]] = labels_[i];
  return result;
}

Strings NameColumns::conclude(std::string_view kind) const {
  Strings notes;
  for (const Part& part : parts_) {
    part.numbers.require_clear_marks();
    for (const std::string& pair : part.names.merged()) {
      notes.push_back(
          fmt::format("{} differ only in spelling, and were taken for one {}", pair, kind));
    }
  }
  return notes;
}

}  // namespace banditcheck
