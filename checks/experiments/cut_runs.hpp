#pragma once

#include <banditcheck/checks/agents/contender.hpp>
#include <banditcheck/checks/experiments/effort.hpp>

// What is known of runs that the step budget cuts short, before any is played.

namespace banditcheck {

bool no_run_can_finish(const Contender& contender, Count horizon, const Effort& effort);
/// Says that none can, and why.
std::string why_no_run_can_finish(Count horizon, const Effort& effort);
/// A sentence on what would let runs finish.
std::string cure_for_cut_runs(const Contender& contender, Count horizon, const Effort& effort);

/// The steps that each of so many runs may take, if all are to be over in about a second. Runs that
/// cannot finish are worth no more than that. It may be 0.
Count steps_of_a_glance(const Contender& contender, std::size_t actions, Count runs);

}  // namespace banditcheck
