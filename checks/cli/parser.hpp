#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <variant>

namespace banditcheck {

/// The command that was named, and what was typed for it.
struct Invocation {
  const Command& command;
  Arguments arguments;
};

/// Reads a command line. A request for help or for the version gives the text to print.
/// Throws on bad usage.
std::variant<Invocation, std::string> parse_command_line(Strings words,
                                                         const std::vector<Command>& commands);

}  // namespace banditcheck
