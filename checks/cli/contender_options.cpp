#include <banditcheck/checks/agents/host.hpp>
#include <banditcheck/checks/agents/program.hpp>
#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <limits>

namespace banditcheck {

Option timeout_option() {
  return {"--timeout", "SECONDS", "How long the program may take over one reply (default 30)"};
}

Option host_option() {
  return {.name = "--host",
          .value_name = "FD",
          .help = "Play over this socket, and do not start the program",
          .is_internal = true};
}

AgentFactory read_program(const Arguments& arguments, const Effort& effort) {
  if (const auto socket = arguments.count("--host", 0, std::numeric_limits<int>::max()))
    return host_factory(static_cast<int>(*socket), arguments.positive("--timeout"),
                        effort.deadline);
  return program_factory(arguments.program, arguments.positive("--timeout").value_or(30),
                         effort.deadline);
}

std::vector<Option> contender_options() {
  return {policy_option(Option::Times::any),
          {"--label", "NAME", "What to call the program given after -- (default: program)"},
          timeout_option(),
          host_option()};
}

std::vector<Contender> read_contenders(const Arguments& arguments, const Effort& effort) {
  std::vector<Contender> contenders;
  for (const std::string& text : arguments.all("--policy")) {
    contenders.push_back(parse_contender(text));
    contenders.back().name = text;
  }
  if (!arguments.program.empty()) {
    contenders.push_back({arguments.text("--label").value_or("program"),
                          read_program(arguments, effort), true, arguments.has("--host")});
  }
  if (contenders.empty()) refuse("give --policy, or a program after --");
  if (arguments.program.empty() && (arguments.has("--label") || arguments.has("--timeout"))) {
    tell_user("note: --label and --timeout are for a program after --, and there is none");
  }
  return contenders;
}

}  // namespace banditcheck
