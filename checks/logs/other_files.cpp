#include <banditcheck/checks/logs/other_files.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/logs/json_rows.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/file_kind.hpp>

#include <algorithm>
#include <span>

namespace banditcheck {
namespace {

/// The names in the first line, if there are several and only numbers stand below them.
Strings names_above_numbers(const Strings& opening) {
  for (const char separator : std::string_view("\t;,| ")) {
    const auto cells_in = [separator](std::string line) {
      std::erase(line, '"');
      return rough_cells(line, separator);
    };
    const Strings names = cells_in(opening.front());
    if (names.size() < 2 || opening.size() < 2 || number_in(names.back())) continue;
    const auto holds_numbers = [&](const std::string& line) {
      const Strings cells = cells_in(line);
      // The first column may count the rounds, or date them.
      return line.empty() || (cells.size() == names.size() &&
                              std::all_of(cells.begin() + (cells.size() > 2 ? 1 : 0), cells.end(),
                                          [](const auto& cell) { return !!number_in(cell); }));
    };
    if (std::ranges::all_of(std::span(opening).subspan(1), holds_numbers)) return names;
  }
  return {};
}

/// "banner " for "Banner A", and "ad" for "Ad12".
std::string without_serial(const std::string& name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  return lower_case(name.substr(0, digits < name.size() || name.empty() ? digits : digits - 1));
}

bool form_a_series(const Strings& names) {
  const auto series = std::span(names).subspan(names.size() > 2 ? 1 : 0);
  return std::ranges::count(series, without_serial(names.back()), without_serial) ==
         std::ssize(series);
}

}  // namespace

void refuse_as_no_log(const Strings& opening, const KeyColumns& keys) {
  const std::string text = join(opening, "\n");
  const std::string_view start = trim(text);
  if (start.starts_with('[') && trim(start.substr(1)).starts_with('{'))
    refuse("this is one JSON array. Expected an object on each line, as `jq -c '.[]'` writes them");
  refuse_other_kind(text, FileKind::trace);
  if (is_json_lines({opening.back()}) || (opening.size() > 2 && is_json_lines({opening[1]})))
    refuse("JSON Lines must have an object on every line, and this begins {}",
           quote(opening.front()));
  const Strings names = names_above_numbers(opening);
  constexpr std::string_view what_a_log_is =
      "a log has a row for each round, with the one action that was played and its reward";
  if (!names.empty() && form_a_series(names)) {
    refuse(
        "this has a column for each action ({}), so it is no log: {}. If two of its columns "
        "are those, name them with --column",
        quote(opening.front()), what_a_log_is);
  }
  refuse(
      "no header with the columns {} and {}; the file begins {}. Name them, as in --column "
      "action=NAME with --column reward=NAME or --column cost=NAME. Without a header, give both by "
      "their places from 1, as in --column action=1 --column reward=2{}{}",
      quote(keys.action), quote(keys.value), quote(opening.front()),
      names.empty() ? "" : ". If it has a column for each action, it is no log: ",
      names.empty() ? "" : what_a_log_is);
}

}  // namespace banditcheck
