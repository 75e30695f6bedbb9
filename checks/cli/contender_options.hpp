#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/simulation/experiment.hpp>

namespace banditcheck {

std::vector<Option> contender_options(Option::Times policies);

/// The policies named by `--policy`. There is at least one.
std::vector<Contender> read_contenders(const Arguments& arguments, const Effort& effort);

}  // namespace banditcheck
