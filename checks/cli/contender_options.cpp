#include <algorithm>
#include <banditcheck/checks/agents/host.hpp>
#include <banditcheck/checks/agents/program.hpp>
#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <limits>

namespace banditcheck {
namespace {

constexpr double usual_timeout = 30;

std::optional<int> read_socket(const Arguments& arguments, const std::string& name) {
  const auto socket = arguments.count(name, 0, std::numeric_limits<int>::max());
  return socket ? std::optional(static_cast<int>(*socket)) : std::nullopt;
}

Contender read_program_contender(const Arguments& arguments, const Effort& effort) {
  const AgentFactory program = read_program(arguments, effort);
  Contender contender{arguments.text("--label").value_or("program"), program, true,
                      arguments.has("--host")};
  if (!arguments.has("--host")) {
    contender.in_fresh_process = program;
  } else if (const auto requests = read_socket(arguments, "--host-copies")) {
    // A short timeout is meant for the policy, and not for the making of a copy.
    const double timeout = std::max(usual_timeout, arguments.positive("--timeout").value_or(0));
    contender.in_fresh_process = copy_factory(*requests, timeout, effort.deadline);
  }
  return contender;
}

}  // namespace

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
  if (const auto socket = read_socket(arguments, "--host"))
    return host_factory(*socket, arguments.positive("--timeout"), effort.deadline);
  return program_factory(arguments.program, arguments.positive("--timeout").value_or(usual_timeout),
                         effort.deadline);
}

std::vector<Option> contender_options() {
  return {policy_option(Option::Times::any),
          {"--label", "NAME", "What to call the program given after -- (default: program)"},
          timeout_option(),
          host_option(),
          {.name = "--host-copies",
           .value_name = "FD",
           .help = "Ask over this socket for copies of the host, to test independence",
           .is_internal = true}};
}

std::vector<Contender> read_contenders(const Arguments& arguments, const Effort& effort) {
  std::vector<Contender> contenders;
  for (const std::string& text : arguments.all("--policy")) {
    contenders.push_back(parse_contender(text));
    contenders.back().name = text;
  }
  if (!arguments.program.empty()) contenders.push_back(read_program_contender(arguments, effort));
  if (contenders.empty()) refuse("give --policy, or a program after --");
  if (arguments.program.empty() && (arguments.has("--label") || arguments.has("--timeout"))) {
    tell_user("note: --label and --timeout are for a program after --, and there is none");
  }
  return contenders;
}

}  // namespace banditcheck
