#include <banditcheck/checks/logs/log_names.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <tuple>

namespace banditcheck {

std::size_t LogNames::number_of(const std::string& cell) {
  if (const auto known = by_spelling_.find(cell); known != by_spelling_.end()) return known->second;
  const std::string name(without_formula_guard(cell));
  if (name.find('\0') != std::string::npos) refuse("the name {} holds a zero byte", quote(name));
  const std::string key = spelling_key(name);
  // "none" and "missing" are likelier to be names.
  if (key == "na" || key == "nan" || key == "null" || key == "#n/a" || key == "<na>" ||
      key == "\\n")
    refuse("the value is missing; if {} is a name, rename it", quote(cell));
  const auto [entry, is_new] = by_key_.try_emplace(key, names_.size());
  if (is_new) names_.push_back(name);
  if (names_[entry->second] != name) note_merge(names_[entry->second], name);
  if (by_spelling_.size() < 4 * names_.size() + 16) by_spelling_[cell] = entry->second;
  return entry->second;
}

void LogNames::note_merge(const std::string& first, const std::string& other) {
  if (could_part_thousands(first) || could_part_thousands(other)) {
    refuse(
        "{} and {} are one name with decimals, and two with thousands; save the column without "
        "thousands separators, or spell the name in one way",
        quote(first), quote(other));
  }
  constexpr std::size_t most_told = 5;
  if (merged_.size() == most_told) return;
  const std::string pair = quote(first) + " and " + quote(other);
  if (std::ranges::count(merged_, pair) == 0) merged_.push_back(pair);
}

std::string LogNames::plain_name(std::size_t number) const {
  const std::string& name = names_[number];
  // Words such as "True", and codes such as "007" and "1e5", stay as they are.
  const bool has_decimals =
      name.find_first_of(".,") != std::string::npos && !could_part_thousands(name);
  const auto whole = has_decimals ? whole_number_in(name) : std::nullopt;
  return whole ? whole->to_string() : name;
}

SortedNames LogNames::sorted() const {
  std::vector<std::tuple<bool, Rational, std::string>> keys;
  bool are_all_whole = true;
  for (const std::string& name : names_) {
    const auto number = number_in(name);
    keys.emplace_back(!number, number.value_or(0), spelling_key(name));
    are_all_whole = are_all_whole && whole_number_in(name) && !could_part_thousands(name);
  }
  SortedNames result{Strings(names_.size()), places_by(keys)};
  // Beside "1.1", the name "1.0" is a version.
  for (std::size_t number = 0; number < names_.size(); ++number)
    result.names[result.places[number]] = are_all_whole ? plain_name(number) : names_[number];
  return result;
}

}  // namespace banditcheck
