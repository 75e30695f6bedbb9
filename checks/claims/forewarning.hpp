#pragma once

#include <banditcheck/checks/agents/contender.hpp>
#include <banditcheck/checks/experiments/effort.hpp>
#include <banditcheck/theorems/statement.hpp>

namespace banditcheck {

/// What a user should know of a case before its first run: that no run can finish, or that it needs
/// very many. Absent if there is nothing of the kind.
std::optional<std::string> forewarning(const RegretStatement& statement, const Contender& contender,
                                       const Situation& situation, const Effort& effort);

}  // namespace banditcheck
