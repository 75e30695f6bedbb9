#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/experiments/experiment.hpp>

namespace banditcheck {

Option timeout_option();
Option host_option();
/// Agents that run the program after `--`.
AgentFactory read_program(const Arguments& arguments, const Effort& effort);

/// `--policy`, and `--label` and `--timeout` for a program.
std::vector<Option> contender_options();
/// The policies named by `--policy`, and then the program. There is at least one.
std::vector<Contender> read_contenders(const Arguments& arguments, const Effort& effort);

}  // namespace banditcheck
