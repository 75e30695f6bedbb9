#pragma once

#include <banditcheck/reference/benign.hpp>

#include <optional>
#include <vector>

namespace banditcheck {

/// The reward value, context and pair of actions whose chances of that value differ most.
struct WorstPair {
  Disagreement where;
  Rational reward;
  Rational first_chance;
  Rational second_chance;
};

/// Absent exactly when the environment is benign.
std::optional<WorstPair> find_worst_pair(const Environment& environment);

/// What a pooling policy takes each action's mean to be after playing all of them equally often:
/// the contexts' mean rewards, weighted by the guess.
struct PooledMeans {
  Row values;
  /// False where the fractions would pass the limit on digits. The values then have 30 digits.
  bool is_exact;
};
PooledMeans pooled_means(const Environment& environment);

/// An action that pooling ranks at least as high as a truly better one.
struct Misranking {
  Action overrated;
  /// The best such action.
  Action better;
};

std::vector<Misranking> find_misrankings(const Row& means, const Row& pooled);

/// How far apart the mean rewards of two actions are in a context that both can reach, at most.
Rational largest_mean_difference(const Environment& environment);

}  // namespace banditcheck
