#include <algorithm>
#include <banditcheck/checks/pooling/fitting/fitted_environment.hpp>
#include <banditcheck/checks/text/numbers.hpp>

namespace banditcheck {
namespace {

/// Keeps nine digits of the distance to 0 or to 1, since a tiny cost is a reward near 1.
Rational short_reward(double reward) {
  const Rational distance = Rational::from_double(std::min(reward, 1 - reward));
  const Rational rounded = distance == 0 ? distance : with_significant_digits(distance, 9);
  return reward <= 0.5 ? rounded : 1 - rounded;
}

RewardLaw law_in(const LogCell& cell, const ScoreScale& scale) {
  std::vector<RewardLaw::Atom> atoms;
  atoms.reserve(cell.by_bin.size());
  for (const auto& [bin, scores] : cell.by_bin) {
    atoms.push_back(
        {scale.is_binned() ? short_reward(scale.reward_at(scores.mean())) : scale.reward_in(bin),
         Rational(scores.rows) / cell.all.rows});
  }
  return RewardLaw(atoms);
}

}  // namespace

LabelledEnvironment fitted_environment(const LogCounts& counts) {
  std::vector<LogCell> by_context(counts.contexts.size());
  for (const auto& [key, cell] : counts.cells) by_context[key.second].merge(cell);
  std::vector<RewardLaw> pooled;
  pooled.reserve(by_context.size());
  for (const LogCell& context : by_context) pooled.push_back(law_in(context, counts.scale));

  Table marginals(counts.actions.size(), Row(counts.contexts.size()));
  RewardTable rewards(counts.actions.size(), pooled);
  for (const auto& [key, cell] : counts.cells) {
    const auto [action, context] = key;
    marginals[action][context] = Rational(cell.all.rows) / counts.histories[action].rows;
    rewards[action][context] = law_in(cell, counts.scale);
  }
  return {{std::move(marginals), std::move(rewards)}, {counts.actions}, {counts.contexts}};
}

}  // namespace banditcheck
