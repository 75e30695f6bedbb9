#pragma once

#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/exact/state_budget.hpp>

#include <fmt/format.h>

namespace banditcheck {

inline std::vector<Option> budget_options() {
  return {{"--max-states", "N", "States after which to give up (default 2e7)"}};
}

/// Does exact work. If the budget runs out, the answer is undecided and `key` is null.
template <class Work>
Answer within_budget(const Arguments& arguments, const std::string& key, const Work& work) {
  StateBudget budget(arguments.count("--max-states", 1, most_runs).value_or(default_max_states),
                     read_effort(arguments).deadline, /*forecasts=*/true);
  try {
    return work(budget);
  } catch (const BudgetSpent& spent) {
    return {
        Standing::undecided,
        fmt::format("No result: {}. Try a shorter horizon, or see --max-states.\n", spent.what()),
        {{key, {}}, {"stopped", spent.what()}}};
  }
}

}  // namespace banditcheck
