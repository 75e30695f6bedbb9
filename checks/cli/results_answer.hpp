#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/experiments/results.hpp>

namespace banditcheck {

/// The answer of a command that measures regret. It is undecided if a budget cut any run.
Answer answer_with(const Results& results);

/// The mean regret, which is only an upper bound if runs were cut short.
std::string readable_mean(const Summary& summary);

}  // namespace banditcheck
