#include <algorithm>
#include <banditcheck/checks/formats/trace_header.hpp>
#include <banditcheck/checks/formats/trace_labels.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/file_kind.hpp>

namespace banditcheck {
namespace {

/// The cells of one line; none if the separator does not fit it.
Strings cells_of(std::string_view text, char separator) {
  CsvParser parser(separator);
  try {
    if (!parser.feed(text)) return {};
  } catch (const std::invalid_argument&) {
    return {};
  }
  return {parser.cells().begin(), parser.cells().end()};
}

bool is_place(std::string_view name) {
  return !name.empty() && name.size() < 7 &&
         name.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_numeric_cell(const std::string& cell) { return number_in(cell).has_value(); }

/// As pandas names the columns of a table that has no names: 0, 1, 2 and so on.
bool counts_up(const Strings& cells) {
  const std::size_t skipped = cells.front().empty() ? 1 : 0;
  const auto counts_from = [&](std::size_t first) {
    for (std::size_t i = skipped; i < cells.size(); ++i) {
      if (cells[i] != std::to_string(first + i - skipped)) return false;
    }
    return true;
  };
  return counts_from(0) || counts_from(1);
}

class HeaderFinder {
 public:
  HeaderFinder(LineReader& lines, const TraceLayout& layout) : lines_(lines), layout_(layout) {
    const Strings roles{"action", "reward", "context", "t", "run", "propensity"};
    for (const auto& entry : layout.columns) {
      if (std::ranges::count(roles, entry.first) == 0)
        refuse("--column: no role {}; {}", quote(entry.first), suggest(entry.first, roles));
    }
  }

  TraceHeader find() {
    constexpr Count most_title_lines = 100;
    std::string opening;
    for (auto text = lines_.next(); text && lines_.number() <= most_title_lines;
         text = lines_.next()) {
      if (!text->empty() && opening.size() < 1000) opening.append(*text).append("\n");
      const bool is_comment = text->starts_with('#');
      if (is_comment) text->remove_prefix(1);  // As numpy writes a header.
      // A title may well mention both names, but seldom with spaces as its only punctuation.
      const bool is_spaced_title = text->find_first_of(",;:") != std::string_view::npos;
      for (const char separator : std::string_view(is_spaced_title ? ",;\t|" : ",;\t| ")) {
        names_ = cells_of(*text, separator);
        if (is_header(separator)) return columns_in(separator, names_.size());
      }
      if (auto header = is_comment ? std::nullopt : as_first_row(*text)) return *header;
      if (!text->empty()) line_above_ = *text;
    }
    if (opening.empty()) refuse("the file is empty");
    refuse_other_kind(opening, FileKind::trace);
    refuse(
        "no header with the columns {} and {}; the file begins {}; see --column. Without a header, "
        "give both by "
        "their places from 1, as in --column action=1 --column reward=2",
        quote(name_for("action")), quote(name_for("reward")),
        quote(opening.substr(0, opening.find('\n'))));
  }

 private:
  [[nodiscard]] std::string name_for(const std::string& role) const {
    const auto given = layout_.columns.find(role);
    return given == layout_.columns.end() ? role : given->second;
  }

  [[nodiscard]] bool has(const std::string& name) const {
    return !name.empty() && std::ranges::count(names_, lower_case(name), lower_case) > 0;
  }

  [[nodiscard]] bool is_header(char separator) const {
    const std::string action = name_for("action");
    const std::string reward = name_for("reward");
    if (separator == ' ' && has("and")) return false;
    if (!is_place(action) || !is_place(reward)) {
      return (has(action) || is_place(action)) && (has(reward) || is_place(reward));
    }
    return has(action) && has(reward) && counts_up(names_);
  }

  /// Where columns go by place, the rows begin at the first line that has a number in it.
  std::optional<TraceHeader> as_first_row(std::string_view text) {
    if (!is_place(name_for("action")) || !is_place(name_for("reward"))) return {};
    // The comma comes late, since it may be a decimal one.
    for (const char separator : std::string_view("\t;|, ")) {
      const Strings cells = cells_of(text, separator);
      const auto numbers = std::ranges::count_if(cells, is_numeric_cell);
      const std::size_t reward = std::stoul(name_for("reward"));
      const bool has_reward =
          reward >= 1 && reward <= cells.size() &&
          (is_numeric_cell(cells[reward - 1]) ||
           (is_missing_value(cells[reward - 1]) && (numbers > 0 || !cells[reward - 1].empty())));
      if (cells.size() < 2 || (!has_reward && numbers < 2) ||
          std::ranges::all_of(cells, &std::string::empty))
        continue;
      names_ = cells_of(line_above_, separator);
      if (names_.size() != cells.size()) names_.clear();
      TraceHeader header = columns_in(separator, cells.size());
      header.first_row = text;
      return header;
    }
    return {};
  }

  /// A name in the same letter case is preferred, so that `t` and `T` can both be there.
  [[nodiscard]] std::optional<std::size_t> place_of(const std::string& name,
                                                    std::size_t width) const {
    if (std::ranges::count(names_, name) == 1 && !name.empty())
      return std::ranges::find(names_, name) - names_.begin();
    if (has(name)) {
      if (std::ranges::count(names_, lower_case(name), lower_case) > 1)
        refuse("the column {} appears twice", quote(name));
      return std::ranges::find(names_, lower_case(name), lower_case) - names_.begin();
    }
    if (!is_place(name)) return {};
    if (std::stoul(name) < 1 || std::stoul(name) > width)
      refuse("no column {}: places go from 1 to {}", name, width);
    return std::stoul(name) - 1;
  }

  /// By role.
  using Columns = std::map<std::string, std::vector<TraceHeader::Column>>;

  static bool is_taken(const Columns& found, std::size_t place) {
    return std::ranges::any_of(found, [place](const auto& entry) {
      return std::ranges::count(entry.second, place, &TraceHeader::Column::place) > 0;
    });
  }

  [[nodiscard]] Columns named_columns(std::size_t width) const {
    Columns found;
    for (const auto& [role, given] : layout_.columns) {
      if (role == "propensity" && !layout_.reads_propensity) continue;
      if (given.empty() || (role == "context" && !needs_context() && !place_of(given, width)))
        continue;
      for (const std::string& name :
           role == "run" && !has(given) ? split(given, ',') : Strings{given}) {
        const auto place = place_of(name, width);
        if (!place) refuse("no column {}; {}", quote(name), suggest(name, names_));
        if (is_taken(found, *place)) refuse("the column {} is given two roles", quote(name));
        found[role].push_back({*place, is_place(name) ? role : name});
      }
    }
    return found;
  }

  /// Columns that the user named come first, and a default name never takes one of those.
  [[nodiscard]] Columns all_columns(std::size_t width) const {
    Columns found = named_columns(width);
    for (const std::string role : {"action", "reward", "context", "t", "run", "propensity"}) {
      if (role == "propensity" && !layout_.reads_propensity) continue;
      const auto place = layout_.columns.contains(role) ? std::nullopt : place_of(role, width);
      if (place && !is_taken(found, *place)) found[role].push_back({*place, role});
      const bool is_needed =
          role == "action" || role == "reward" || (role == "context" && needs_context());
      if (is_needed && found[role].empty())
        refuse("no column {}, which this policy needs; see --column", quote(role));
    }
    return found;
  }

  [[nodiscard]] TraceHeader columns_in(char separator, std::size_t width) const {
    Columns found =
        at_place(fmt::format("line {}", lines_.number()), [&] { return all_columns(width); });
    TraceHeader header{.separator = separator,
                       .width = width,
                       .action = found["action"].front(),
                       .reward = found["reward"].front(),
                       .run = found["run"]};
    if (layout_.contexts > 1 && !found["context"].empty())
      header.context = found["context"].front();
    if (!found["propensity"].empty()) header.propensity = found["propensity"].front();
    if (!found["t"].empty()) header.time = found["t"].front();
    return header;
  }

  [[nodiscard]] bool needs_context() const { return layout_.contexts > 1 && layout_.needs_context; }

  LineReader& lines_;
  const TraceLayout& layout_;
  /// The cells of the line that may be the header.
  Strings names_;
  std::string line_above_;
};

}  // namespace

TraceHeader read_trace_header(LineReader& lines, const TraceLayout& layout) {
  return HeaderFinder(lines, layout).find();
}

}  // namespace banditcheck
