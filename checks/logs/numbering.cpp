#include <banditcheck/checks/logs/numbering.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {
namespace {

std::string numbered_names(const Strings& names, Count first) {
  constexpr std::size_t most_listed = 12;
  Strings entries;
  entries.reserve(most_listed);
  for (std::size_t i = 0; i < std::min(most_listed, names.size()); ++i)
    entries.push_back(fmt::format("{} is {}", quote(names[i]), first + static_cast<Count>(i)));
  return join(entries, ", ") + (names.size() > most_listed ? ", and so on" : "");
}

std::string doubt_about(const Strings& names) {
  if (names.size() == 1) return "only one action, so no choice was judged";
  if (!std::ranges::all_of(names, is_place)) return "";
  const std::size_t first = std::stoul(names.front());
  const std::size_t span = std::stoul(names.back()) - first + 1;
  if (first > 1 || span == names.size() || span > 2 * names.size()) return "";
  return fmt::format("only {} of the actions {} to {}", names.size(), names.front(), names.back());
}

}  // namespace

std::optional<std::string> Numbering::settle(const SortedNames& logged, Count first,
                                             bool needs_all) {
  const bool has_positions = std::ranges::any_of(
      logged.names, [](const std::string& name) { return whole_number_in(name).has_value(); });
  if (logged.names.empty() || (size > 0 && has_positions)) return {};
  const std::size_t found = logged.names.size();
  if (size > 0 && (found > size || (found < size && needs_all))) {
    refuse("the log names {} {}(s), and {} has {}{}", found, kind,
           needs_all ? "the environment" : "--actions", size,
           needs_all ? "; give the environment their names" : "");
  }
  std::string note = fmt::format("the log's {} {}(s) are numbered in sorted order: {}",
                                 with_commas(static_cast<Count>(found)), kind,
                                 numbered_names(logged.names, first));
  if (size == 0) {
    doubt = doubt_about(logged.names);
    note += fmt::format(". If the policy had others that the log never shows, give {}",
                        kind == "action" ? "--actions or --env" : "--env");
  }
  size = std::max(size, found);
  labels = {logged.names};
  while (labels.names.size() < size)
    labels.names.push_back(fmt::format("(unplayed {})", labels.names.size() - found + 1));
  places = logged.places;
  return note;
}

Labels Numbering::shown(Count first) const {
  Labels result = labels;
  for (Count number = first; result.names.size() < size; ++number)
    result.names.push_back(std::to_string(number));
  return result;
}

}  // namespace banditcheck
