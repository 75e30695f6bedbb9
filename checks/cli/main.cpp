#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace banditcheck {
namespace {

enum ExitCode : std::uint8_t { holds = 0, fails = 1, bad_input = 2, undecided = 3 };

void declare(CLI::App& parser, const Option& option) {
  if (option.value_name.empty()) {
    parser.add_flag(option.name)->description(option.help);
    return;
  }
  using Times = Option::Times;
  CLI::Option* added = parser.add_option(option.name)->description(option.help);
  added->type_name(option.value_name);
  added->required(option.times == Times::once || option.times == Times::at_least_once);
  if (option.times == Times::any || option.times == Times::at_least_once) {
    added->expected(1, -1)->take_all()->allow_extra_args();
  }
}

void declare(CLI::App& app, const Command& command) {
  CLI::App& parser = *app.add_subcommand(command.name, command.summary);
  parser.footer("Example:\n  banditcheck " + command.example);
  for (const auto& group : command.options) {
    for (const Option& option : group) declare(parser, option);
  }
  declare(parser,
          Option{"--time-limit", "SECONDS", "Stop after this long, and report what is known"});
  declare(parser, Option{"--json", "", "Print one JSON document"});
}

ExitCode run(const Command& command, const Arguments& arguments) {
  // Sampling and searching stop by themselves, with what they have. This catches all other work.
  if (const auto seconds = arguments.positive("--time-limit")) {
    constexpr double grace = 2;
    give_up_after(static_cast<unsigned>(std::min(1e9, std::ceil(*seconds + grace))), undecided);
  }
  // Opened first, so that a bad path is found before the work is done.
  std::optional<OutputFile> junit;
  if (const auto path = arguments.text("--junit")) junit.emplace(*path);
  Answer answer = command.run(arguments);
  give_up_after(0, undecided);
  if (junit) {
    junit->write(junit_report("banditcheck " + command.name, answer.junit));
    junit->commit();
  }
  answer.json.insert(answer.json.begin(), {"format", 1});
  const bool prints_json = arguments.has("--json") || answer.text.empty();
  write_stdout(prints_json ? Json(std::move(answer.json)).pretty() : answer.text);
  if (answer.standing == Standing::holds) return holds;
  return answer.standing == Standing::fails ? fails : undecided;
}

void require_known_command(const Strings& words, const std::vector<Command>& commands) {
  if (words.empty()) refuse("a command is needed; see --help");
  Strings names;
  for (const Command& command : commands) names.push_back(command.name);
  if (!words.front().starts_with('-') && std::ranges::count(names, words.front()) == 0) {
    refuse("unknown command {}; {}", quote(words.front()), suggest(words.front(), names));
  }
}

ExitCode run(Strings words) {
  const std::vector<Command> commands = all_commands();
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
  try {
    app.parse(Strings(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    write_stdout(text.str());
    return holds;
  }
  if (named == commands.end()) refuse("the command must come first; see --help");
  for (const CLI::Option* option : app.get_subcommand(named->name)->get_options()) {
    if (option->count() > 0) arguments.values[option->get_name()] = option->results();
  }
  return run(*named, arguments);
}

}  // namespace
}  // namespace banditcheck

int main(int argc, char** argv) {
  using namespace banditcheck;
  install_signal_handlers();
  try {
    return run(Strings(argv + 1, argv + argc));
  } catch (const AgentFailure& failure) {
    std::cerr << "banditcheck: " << failure.what() << '\n';
    return fails;
  } catch (const std::bad_alloc&) {
    std::cerr << "banditcheck: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "banditcheck: " << error.what() << '\n';
  }
  return bad_input;
}
