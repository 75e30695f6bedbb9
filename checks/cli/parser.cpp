#include <CLI/CLI.hpp>
#include <algorithm>
#include <banditcheck/checks/cli/parser.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <sstream>

namespace banditcheck {
namespace {

void declare(CLI::App& parser, const Option& option) {
  const std::string group = option.is_internal ? "" : "Options";  // CLI11 hides the empty group.

  if (option.value_name.empty()) {
    parser.add_flag(option.name)->description(option.help)->group(group);
    return;
  }
  using Times = Option::Times;
  CLI::Option* added = parser.add_option(option.name)->description(option.help);
  added->type_name(option.value_name)->group(group);
  added->required(option.times == Times::once || option.times == Times::at_least_once);
  if (option.times == Times::any || option.times == Times::at_least_once) {
    added->expected(1, -1)->take_all()->allow_extra_args();
  }
  if (option.times == Times::repeated) added->take_all();
}

bool ends_in_bracket(const std::string& word) {
  return word.substr(0, word.find_last_not_of(' ') + 1).ends_with(']');
}

/// CLI11 takes "[a,b]" for a list: it drops the brackets and splits at the commas. A space after
/// the bracket prevents that, and `unshield` takes it off again.
void shield(std::string& word) {
  if (ends_in_bracket(word)) word += ' ';
}

Strings unshield(Strings words) {
  for (std::string& word : words) {
    if (ends_in_bracket(word)) word.pop_back();
  }
  return words;
}

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options;
  for (const auto& group : command.options)
    options.insert(options.end(), group.begin(), group.end());
  options.push_back({"--time-limit", "SECONDS", "Stop after this long, and report what is known"});
  options.push_back({"--json", "", "Print one JSON document"});
  options.push_back({.name = "--with-text",
                     .value_name = "",
                     .help = "Add the table to the JSON, as `text`",
                     .is_internal = true});
  return options;
}

void declare(CLI::App& app, const Command& command) {
  CLI::App& parser = *app.add_subcommand(command.name, command.summary);
  parser.footer("Example:\n  banditcheck " + command.example);
  for (const Option& option : options_of(command)) declare(parser, option);
}

void require_known_command(const Strings& words, const std::vector<Command>& commands) {
  Strings names;
  for (const Command& command : commands) names.push_back(command.name);
  if (words.empty()) refuse("a command is needed, one of {}; see --help", join(names, ", "));
  if (!words.front().starts_with('-') && std::ranges::count(names, words.front()) == 0) {
    refuse("unknown command {}; {}", quote(words.front()), suggest(words.front(), names));
  }
}

/// Says what is wrong with a command line that CLI11 refused.
[[noreturn]] void explain(const CLI::ParseError& error, const Strings& strays,
                          const Command& command) {
  Strings names;
  for (const Option& option : options_of(command)) {
    if (option.name.starts_with("--") && !option.is_internal) names.push_back(option.name);
  }
  const bool lacks_dashes =
      command.takes_program && !strays.empty() && !strays.front().starts_with('-');
  const auto flag =
      std::ranges::find_if(strays, [](const std::string& word) { return word.starts_with('-'); });
  if (!lacks_dashes && flag != strays.end()) {
    const std::string name = flag->substr(0, flag->find('='));
    refuse("{} has no option {}; {}", command.name, quote(name), suggest(name, names));
  }
  refuse("{}{}\nFor example: banditcheck {}", error.what(),
         lacks_dashes ? "; a program goes last, after --" : "", command.example);
}

}  // namespace

std::variant<Invocation, std::string> parse_command_line(Strings words,
                                                         const std::vector<Command>& commands) {
  CLI::App app("A reference implementation and checker for causal bandits.", "banditcheck");
  app.set_version_flag("--version", "banditcheck " BANDITCHECK_VERSION);
  app.footer("Example:\n  banditcheck verify 4.7a");
  app.require_subcommand(1);
  for (const Command& command : commands) declare(app, command);
  require_known_command(words, commands);

  Arguments arguments;
  const auto named = std::ranges::find(commands, words.front(), &Command::name);
  const auto dashes = std::ranges::find(words, "--");
  if (named != commands.end() && named->takes_program && dashes != words.end()) {
    arguments.program.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
    if (arguments.program.empty()) refuse("a program must follow --");
  }
  std::ranges::for_each(words, shield);
  try {
    app.parse(Strings(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    return text.str();
  } catch (const CLI::ParseError& error) {
    if (named != commands.end()) explain(error, unshield(app.remaining(true)), *named);
    throw;
  }
  if (named == commands.end()) refuse("the command must come first; see --help");

  for (const CLI::Option* option : app.get_subcommand(named->name)->get_options()) {
    if (option->count() == 0) continue;
    const bool is_flag = option->get_expected_max() == 0;
    // CLI11's get_name is empty for a hidden option.
    const std::string name = (option->get_positional() ? "" : "--") + option->get_single_name();
    if (!is_flag || option->as<bool>()) arguments.values[name] = unshield(option->results());
  }
  return Invocation{*named, std::move(arguments)};
}

}  // namespace banditcheck
