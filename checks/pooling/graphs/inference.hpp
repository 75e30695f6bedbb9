#pragma once

#include <banditcheck/checks/pooling/graphs/joint_roles.hpp>
#include <banditcheck/reference/causal_model.hpp>

namespace banditcheck {

/// The most entries in one table, given or computed.
inline constexpr std::size_t largest_factor = 1'000'000;

/// Equal to `outcome_laws`, but by variable elimination over the ancestors that matter. An action
/// is a joint state. Throws `std::invalid_argument`, before any arithmetic, if a table would be too
/// large.
OutcomeLaws infer_outcome_laws(const CausalModel& model, const JointRoles& roles, Actions actions);

}  // namespace banditcheck
