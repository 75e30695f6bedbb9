#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>
#include <banditcheck/checks/conformance/runs/log.hpp>

#include <span>

namespace banditcheck {

// Whether moves are those of a deterministic candidate. These throw `OutOfTime`.

/// Candidates run in doubles, which cannot be held to an exact tolerance.
double tolerance_in_doubles(const CompiledPolicy& candidate, const Terms& terms);

/// Calls `visit(rounds_before, excess)` for each illegal move past the warm start, until that
/// returns false. `excess` is by how much it misses, up to 1.
void for_each_illegal_move(const Mutant& candidate, const Episode& run, const Terms& terms,
                           const std::function<bool(Count, double)>& visit);

/// The rounds before the first illegal move, if there is one.
std::optional<Count> first_illegal_move(const Mutant& candidate, const Episode& run,
                                        const Terms& terms);

bool allows_all_moves(const Explanation& candidate, std::span<const Episode> runs,
                      const Terms& terms);

/// Whether its indices nearly always tie for all actions, and the moves are neither the first nor
/// the last of those. Its ties then account for the moves, and not its rule. It may explore.
bool leaves_moves_to_ties(const Explanation& candidate, const Log& log, const Terms& terms);

/// For each candidate, whether it explains every move. To allow nearly anything is no explanation.
std::vector<bool> sift(const Log& log, const Diagnosis& candidates,
                       const DiagnosisRequest& request);

}  // namespace banditcheck
