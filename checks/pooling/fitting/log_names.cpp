#include <algorithm>
#include <banditcheck/checks/formats/trace_labels.hpp>
#include <banditcheck/checks/pooling/fitting/log_names.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <cctype>
#include <numeric>

namespace banditcheck {

std::size_t LogNames::number_of(const std::string& cell) {
  if (const auto known = by_spelling_.find(cell); known != by_spelling_.end()) return known->second;
  // The apostrophe keeps a spreadsheet from taking a name for a formula.
  const bool is_guarded = cell.size() > 1 && cell.front() == '\'' &&
                          std::string_view("=+-@'").find(cell[1]) != std::string_view::npos;
  std::string name = cell.substr(is_guarded ? 1 : 0);
  const std::string loose = loose_form(name);
  // "none" and "missing" are likelier to be names.
  if (loose == "na" || loose == "nan" || loose == "null")
    refuse("{}: the value is missing; if {} is a name, rename it", kind_, quote(cell));
  if (valid_utf8(name) != name)
    refuse("{}: the name is not UTF-8 text; save the file as UTF-8", kind_);
  const auto number =
      std::isalpha(static_cast<unsigned char>(name.front())) == 0 ? number_in(name) : std::nullopt;
  if (number) name = exact_text(*number);

  const auto [entry, is_new] = by_loose_form_.try_emplace(loose, names_.size());
  if (is_new) names_.push_back(name);
  const std::string& first = names_[entry->second];
  if (first != name)
    note_ = fmt::format("{} and {} differ only in spelling, and were taken for one {}",
                        quote(first), quote(name), kind_);
  if (by_spelling_.size() < 4 * names_.size()) by_spelling_[cell] = entry->second;
  return entry->second;
}

std::vector<std::size_t> LogNames::in_order() const {
  std::vector<std::tuple<bool, Rational, std::string>> keys;
  for (const std::string& name : names_) {
    const auto number = number_in(name);
    keys.emplace_back(!number, number.value_or(0), lower_case(name));
  }
  std::vector<std::size_t> order(names_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&keys](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
  return order;
}

}  // namespace banditcheck
