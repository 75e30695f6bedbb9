#include <banditcheck/checks/cli/ending.hpp>
#include <banditcheck/checks/cli/parser.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/proof/coq_project.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/checks/system/caller.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/file_roles.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace banditcheck {
namespace {

void declare_files(const Invocation& invocation, Option::File role,
                   void (*declare)(const std::string&)) {
  for (const auto& group : invocation.command.options) {
    for (const Option& option : group) {
      if (option.file == role)
        std::ranges::for_each(invocation.arguments.all(option.name), declare);
    }
  }
}

/// What may name files in the script of `sh -c`.
Strings words_for_a_shell(std::string script) {
  std::ranges::replace_if(
      script,
      [](char c) { return std::string_view("\t\n'\";&|<(").find(c) != std::string_view::npos; },
      ' ');
  return split(script, ' ');
}

void declare_inputs(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  declare_files(invocation, Option::File::read, declare_input);
  for (const std::string& policy : arguments.all("--policy"))
    declare_input(policy_path_in(policy).value_or(policy));
  for (const std::string& word : arguments.program) {
    declare_input(word);
    declare_input(word.substr(word.find('=') + 1));
    std::ranges::for_each(words_for_a_shell(word), declare_input);
  }
  if (const auto folder = arguments.text("--proofs-from"))
    std::ranges::for_each(proof_files(*folder), declare_input);
}

/// The parser would take the next option for the value of one that has none.
void require_values(const Strings& words, const std::vector<Command>& commands) {
  const auto command =
      std::ranges::find(commands, words.empty() ? "" : words.front(), &Command::name);
  if (command == commands.end()) return;
  const auto takes_value = [&command](const std::string& word) {
    return std::ranges::any_of(command->options | std::views::join, [&word](const Option& option) {
      return option.name == word && !option.value_name.empty();
    });
  };
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (!word->starts_with("--")) continue;
    if (word->find('=') == word->size() - 1)
      refuse("{} needs a value", word->substr(0, word->size() - 1));
    if (takes_value(*word) && word + 1 != words.end() && word[1].starts_with("--"))
      refuse("{} needs a value", *word);
  }
}

ExitCode run_command(const Invocation& invocation, Ending& ending) {
  const Arguments& arguments = invocation.arguments;
  declare_inputs(invocation);
  declare_files(invocation, Option::File::written, declare_output);
  ending.prepare(arguments);

  give_up_when_gmp_is_out_of_memory(ending.last_words(ExitCode::bad_input, "out of memory"));
  // Sampling and searching stop by themselves, with what they have. This catches all other work.
  if (const auto seconds = arguments.positive("--time-limit")) {
    constexpr double grace = 2;
    give_up_after(
        static_cast<unsigned>(std::min(1e9, std::ceil(*seconds + grace))),
        ending.last_words(ExitCode::undecided, "the time limit was reached, with no result"));
  }
  Answer answer = invocation.command.run(arguments);
  call_off_giving_up();
  return ending.with_answer(std::move(answer));
}

ExitCode run_command_line(const Strings& words) {
  Ending ending(words);
  const auto fail = [&ending](ExitCode code, const char* message) {
    call_off_giving_up();
    return ending.with_error(code, message);
  };
  try {
    const std::vector<Command> commands = all_commands();
    require_values(words, commands);
    const auto parsed = parse_command_line(words, commands);
    if (const auto* invocation = std::get_if<Invocation>(&parsed))
      return run_command(*invocation, ending);
    write_stdout(std::get<std::string>(parsed));
    return ExitCode::holds;
  } catch (const AgentFailure& failure) {
    return fail(ExitCode::fails, failure.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::bad_input, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitCode::bad_input, error.what());
  }
}

}  // namespace
}  // namespace banditcheck

int main(int argc, char** argv) {
  banditcheck::install_signal_handlers();
  banditcheck::end_with_caller();
  return static_cast<int>(banditcheck::run_command_line({argv + 1, argv + argc}));
}
