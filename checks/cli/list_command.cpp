#include <algorithm>
#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_entries.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/named_options.hpp>

namespace banditcheck {
namespace {

std::string options_in_brief(const NameEntry& entry) {
  Strings options;
  for (const auto& option : entry.options)
    options.push_back(option.usual.empty() ? option.name : option.name + "=" + option.usual);
  return join(options, ",");
}

Json::Object entry_json(const NameEntry& entry) {
  Json::Array options;
  for (const auto& [name, usual, meaning] : entry.options) {
    options.emplace_back(Json::Object{
        {"name", name}, {"default", usual.empty() ? Json() : Json(usual)}, {"meaning", meaning}});
  }
  return {{"name", entry.name},
          {"meaning", entry.meaning},
          {"definition", entry.definition},
          {"options", options}};
}

void add_table(const std::string& key, const std::string& heading,
               const std::vector<NameEntry>& entries, Answer& answer) {
  std::vector<Strings> rows{{heading, "meaning", "options and defaults"}};
  Json::Array items;
  for (const NameEntry& entry : entries) {
    rows.push_back({entry.name, entry.meaning, options_in_brief(entry)});
    items.emplace_back(entry_json(entry));
  }
  answer.text += columns(rows) + "\n";
  answer.json.push_back({key, items});
}

Answer show_one(const std::string& typed, bool is_json) {
  std::vector<NameEntry> entries = policy_entries();
  std::ranges::copy(environment_entries(), std::back_inserter(entries));
  const std::string name = NamedOptions::name_in(typed);
  const auto entry = std::ranges::find(entries, name, &NameEntry::name);
  if (entry == entries.end())
    refuse("no policy or environment {}; {}", quote(typed), suggest(name, names_in(entries)));

  std::vector<Strings> rows{{"option", "default", "meaning"}};
  for (const auto& option : entry->options)
    rows.push_back({option.name, option.usual, option.meaning});
  const std::string details =
      fmt::format("{}: {}\n\n{}\n\n{}", entry->name, entry->meaning, entry->definition,
                  entry->options.empty() ? "It has no options.\n" : columns(rows));
  Answer answer{Standing::holds, details, entry_json(*entry)};
  // Only the file goes to stdout, so that it can be saved as it is.
  if (const auto file = catalogue().find(name); file != catalogue().end()) {
    if (!is_json) tell_user(details + "\nAs a policy file:");
    answer.text = file->second;
    answer.json.push_back({"file", parse_json(file->second)});
  }
  return answer;
}

Answer run_list(const Arguments& arguments) {
  if (const auto name = arguments.text("name")) return show_one(*name, arguments.has("--json"));
  Answer answer;
  add_table("policies", "policy", policy_entries(), answer);
  add_table("environments", "environment", environment_entries(), answer);
  answer.text +=
      "Write options after a colon, as in ucb:scale=2,clock=round. `list NAME` says more,\nand "
      "prints a policy as a file to copy.\n";
  return answer;
}

}  // namespace

Command list_command() {
  return {"list",
          "Name every policy and environment, or say more about one",
          "list hac-ucb",
          {{{"name", "NAME", "A policy or an environment (default: all, in brief)"}}},
          run_list};
}

}  // namespace banditcheck
