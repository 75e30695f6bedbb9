#pragma once

#include <banditcheck/checks/policies/compiled_policy.hpp>

namespace banditcheck {

/// Where a formula was being computed.
struct Whereabouts {
  Count round;
  std::size_t action;
  std::size_t context;
  std::size_t actions;
  std::size_t contexts;
  Count horizon;
};

/// Names the formula, the round, the operands and the likely cure.
std::string no_value_message(const CompiledPolicy& policy, NodeId id, const Whereabouts& where,
                             const std::array<double, 3>& operands);

/// For when no action meets the condition of a last phase.
std::string no_move_message(const CompiledPolicy& policy, Count round);

/// For weights that give no law, and for an `explore` outside [0, 1]. Phases count from 0.
std::string bad_weights_message(const CompiledPolicy& policy, std::size_t phase, Count round,
                                double total);
std::string bad_explore_message(const CompiledPolicy& policy, std::size_t phase, Count round,
                                double chance);
/// For either of those, where the full precision leaves the chances open.
std::string rough_chances_message(const CompiledPolicy& policy, std::size_t phase, Count round,
                                  std::string_view part);

/// What is wrong with these values of `ridge` and `window`, if the policy has them.
std::optional<std::string> fault_in_tally_keys(const CompiledPolicy& policy, double ridge,
                                               double window);

/// Throws `std::invalid_argument` if the policy is given features, which no environment has.
void require_no_given_features(const CompiledPolicy& policy);

/// For a result that rests on comparisons which the full precision left open.
std::string describe_open_ties(Count open_ties);

}  // namespace banditcheck
