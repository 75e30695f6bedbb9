#include <banditcheck/checks/logs/column_roles.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

bool is_role_used(const std::string& role, const LogNeeds& needs) {
  if (role == "context") return needs.contexts != LogNeeds::Contexts::unused;
  if (role == "propensity") return needs.propensities;
  if (role == "features") return needs.features;
  return needs.whole_runs || (role != "t" && role != "run" && role != "learned");
}

bool names_a_column(const ColumnNames& given, const std::string& role) {
  return given.contains(role) && !given.at(role).empty();
}

}  // namespace

void require_known_roles(const ColumnNames& given) {
  const Strings roles{"action", "reward", "cost",       "context", "time",
                      "t",      "run",    "propensity", "learned", "features"};
  for (const auto& entry : given) {
    if (std::ranges::count(roles, entry.first) == 0)
      refuse("--column: no role {}; {}", quote(entry.first), suggest(entry.first, roles));
  }
  if (names_a_column(given, "reward") && names_a_column(given, "cost"))
    refuse("--column: give either a reward or a cost");
}

ColumnRoles::ColumnRoles(RowSource& rows, const LogOptions& options, const LogNeeds& needs)
    : rows_(rows) {
  for (const auto& [role, given] : options.columns) {
    if (!given.empty() && is_role_used(role, needs)) add_given(role, given);
  }
  for (const auto& [role, name] : rows.customs().columns) {
    const bool is_second_value =
        (role == "reward" || role == "cost") && (found_.contains("reward") || is_cost());
    if (!options.columns.contains(role) && is_role_used(role, needs) && !is_second_value)
      add_usual(role, name);
  }
  require("action", "");
  if (!is_cost()) require("reward", "");
  if (needs.contexts == LogNeeds::Contexts::required) require("context", ", which is needed");
  if (needs.features) require("features", ", which this policy is given");
  for (const auto& [name, cuts] : options.bins) {
    const std::size_t number = number_of(name);
    if (!has("action", number) && !has("context", number) && is_role_used("context", needs))
      refuse("--bin: {} has no role; add --column {}", quote(name),
             shell_command({"context=" + name}));
    bins_[number] = cuts;
  }
}

std::size_t ColumnRoles::number_of(const std::string& name) {
  const auto number = rows_.find(name);
  if (!number) refuse("no column {}; {}", quote(name), suggest(name, rows_.column_names()));
  return *number;
}

void ColumnRoles::add_given(const std::string& role, const std::string& given) {
  const bool is_list = takes_several_columns(role) && !rows_.find(given);
  for (const std::string& name : is_list ? split(given, ',') : Strings{given}) {
    const std::size_t number = number_of(name);
    // The rounds' numbers may serve as times, and a day may be a run.
    if (role != "time" && is_taken(number)) refuse("the column {} is given two roles", quote(name));
    found_[role].push_back({number, is_place(name) ? role + (is_list ? name : "") : name});
  }
}

void ColumnRoles::add_usual(const std::string& role, const std::string& name) {
  const auto number = rows_.find(name);
  // A column `t` that holds the times does not count rounds.
  if (number && !is_taken(*number) && !has("time", *number))
    found_[role].push_back({*number, name});
}

void ColumnRoles::require(const std::string& role, std::string_view why) const {
  if (found_.contains(role)) return;
  refuse("no column {}{}; name one with --column {}=NAME: {}", quote(role), why, role,
         suggest(role, rows_.column_names()));
}

bool ColumnRoles::has(const std::string& role, std::size_t number) const {
  return std::ranges::count(all(role), number, &LogColumn::number) > 0;
}

bool ColumnRoles::is_taken(std::size_t number) const {
  return std::ranges::any_of(
      found_, [&](const auto& entry) { return entry.first != "time" && has(entry.first, number); });
}

std::vector<LogColumn> ColumnRoles::all(const std::string& role) const {
  return found_.contains(role) ? found_.at(role) : std::vector<LogColumn>();
}

std::optional<LogColumn> ColumnRoles::one(const std::string& role) const {
  return found_.contains(role) ? std::optional(found_.at(role).front()) : std::nullopt;
}

}  // namespace banditcheck
