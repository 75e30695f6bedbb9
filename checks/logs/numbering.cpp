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

constexpr std::string_view lone_action = "only one action, so no choice was judged";

std::string doubt_about(const Strings& names) {
  if (names.size() == 1) return std::string(lone_action);
  if (!std::ranges::all_of(names, [](const auto& name) { return !!whole_number_in(name); }))
    return "";
  const Rational first = whole_number_in(names.front()).value_or(0);
  const Rational span = whole_number_in(names.back()).value_or(0) - first + 1;
  if (first < 0 || first > 1 || span == names.size() || span > 2 * names.size()) return "";
  return fmt::format("only {} of the actions {} to {}", names.size(), names.front(), names.back());
}

}  // namespace

std::optional<std::string> Numbering::settle(const SortedNames& logged, Count first, bool needs_all,
                                             const ActionOffers& offers) {
  const bool has_positions = std::ranges::any_of(
      logged.names, [](const std::string& name) { return whole_number_in(name).has_value(); });
  if (logged.names.empty() || (size > 0 && has_positions)) return {};
  if (const std::size_t span = offers.span_of(logged, first); span > 0)
    return keep_numbers(std::max(span, offers.most), first, offers.most > 0);
  const std::size_t found = logged.names.size();
  if (size > 0 && (found > size || (found < size && needs_all))) {
    refuse("the log names {} {}(s), and {} has {}{}", found, kind,
           needs_all ? "the environment" : "--actions", size,
           needs_all ? "; give the environment their names" : "");
  }
  std::string note = fmt::format("the log's {} {}(s) are numbered in sorted order: {}",
                                 with_commas(static_cast<Count>(found)), kind,
                                 numbered_names(logged.names, first));
  if (size == 0 && offers.most > found) {
    size = offers.most;
    note += fmt::format(". It offers {} more, never played", size - found);
  } else if (size == 0) {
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

std::string Numbering::keep_numbers(std::size_t count, Count first, bool is_listed) {
  size = count;
  if (size == 1) doubt = lone_action;
  return fmt::format("the actions are {} to {}, {}", first, first + static_cast<Count>(size) - 1,
                     is_listed ? "as the log offers them"
                               : "the highest that was played. If the policy had more, give "
                                 "--actions or --env");
}

Labels Numbering::shown(Count first) const {
  Labels result = labels;
  for (Count number = first; result.names.size() < size; ++number)
    result.names.push_back(std::to_string(number));
  return result;
}

}  // namespace banditcheck
