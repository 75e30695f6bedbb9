#pragma once

#include <banditcheck/checks/pooling/fitting/log_counts.hpp>

namespace banditcheck {

/// The rows of a cell, real or imagined, and the mean and variance of their scores.
struct CellBelief {
  double rows = 0;
  double mean = 0;
  double variance = 0;
};

/// By action and context. An action's shares of its rows are its marginals.
using Belief = std::vector<std::vector<CellBelief>>;

/// What the log holds, or only one quarter of it.
Belief belief_from(const LogCounts& counts, std::optional<std::size_t> quarter = {});

/// Marginals and means that could have given these rows, drawn from their posterior under Jeffreys'
/// prior. If `is_benign`, the actions share each context's rewards.
Belief draw_plausible(const Belief& belief, bool is_benign, Random& random);

/// The same marginals and means, with `rows[a]` rows for action a.
Belief with_rows(Belief belief, const std::vector<double>& rows);

CellBelief merged(const std::vector<CellBelief>& cells);
/// For each context, the cells of all actions merged.
std::vector<CellBelief> whole_contexts(const Belief& belief);
double rows_of(const std::vector<CellBelief>& action);
Action best_action(const Belief& belief);

/// The rewards of the worst and the best value in a contest. A range that is too narrow to simulate
/// is widened to one that is still far below any policy's bonus.
Interval played_rewards(const ScoreScale& scale);

/// Each cell pays two rewards, with its mean and variance. Policies guess the marginals of `known`.
Environment environment_of(const Belief& truth, const Belief& known, const ScoreScale& scale);

}  // namespace banditcheck
