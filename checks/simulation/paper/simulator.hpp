#pragma once

#include <banditcheck/checks/simulation/outcome_source.hpp>
#include <banditcheck/checks/simulation/paper/game.hpp>
#include <banditcheck/checks/simulation/run.hpp>

namespace banditcheck {

/// Plays one run, making the very moves that the reference would make on the same outcomes.
Run play(const Game& game, OutcomeSource& source, const RunLimits& limits = {});
/// The same, without a virtual call in each round.
Run play(const Game& game, RandomOutcomes& source, const RunLimits& limits = {});

}  // namespace banditcheck
