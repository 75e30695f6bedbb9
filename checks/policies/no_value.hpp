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

/// For a result that rests on comparisons which the full precision left open.
std::string describe_open_ties(Count open_ties);

}  // namespace banditcheck
