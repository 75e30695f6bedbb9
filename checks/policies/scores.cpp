#include <banditcheck/checks/policies/scores.hpp>

#include <algorithm>
#include <limits>

namespace banditcheck {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Estimate<double> estimate_of(const RoundedHistory::Cell& cell, double factor) {
  return {cell.mean, Widths::width(factor, cell.count)};
}

}  // namespace

RoundedHistory::Cell RoundedHistory::Cell::of(const Tally& tally) {
  // GMP truncates, which errs by at most 2u and is quicker than rounding to nearest.
  return {static_cast<double>(tally.count),
          tally.sum.gmp().get_d() / static_cast<double>(tally.divisor())};
}

RoundedHistory::RoundedHistory(const History& history) : rounds(history.rounds) {
  for (const Tally& tally : history.actions) actions.push_back(Cell::of(tally));
  for (const Tally& tally : history.contexts) contexts.push_back(Cell::of(tally));
}

void RoundedHistory::add(Action action, Context context, double reward, Count times) {
  actions[action].add(reward, static_cast<double>(times));
  contexts[context].add(reward, static_cast<double>(times));
  rounds += times;
}

void Scores::compute(const Widths& widths, const GuessGroups& groups,
                     const RoundedHistory& history) {
  const double factor = widths.factor(history.rounds + 1);
  groups_ = &groups;
  slack_ = widths.slack();
  error_ = widths.pooled_error(factor * groups.widest);
  own_.resize(history.actions.size());
  for (Action a = 0; a < own_.size(); ++a) own_[a] = estimate_of(history.actions[a], factor);
  pooled_.assign(groups.size(), {});
  for (Context z = 0; z < history.contexts.size(); ++z) {
    const Estimate<double> context = estimate_of(history.contexts[z], factor);
    for (std::size_t group = 0; group < pooled_.size(); ++group) {
      pooled_[group] = pool(pooled_[group], groups.weight(group, z), context);
    }
  }
  for (std::size_t group = 0; group < groups.imbalance.size(); ++group) {
    pooled_[group].width = groups.imbalance[group] * factor;
  }
}

double Scores::least_margin() const {
  double least = infinity;
  for (Action action = 0; action < actions(); ++action) {
    const auto [lower, upper] = test(action);
    least = std::min({least, lower, upper});
  }
  return least;
}

Action Scores::leader(Phase phase) const {
  Action best = 0;
  double top = -infinity;
  for (Action action = 0; action < actions(); ++action) {
    const double value = index(phase, action);
    if (value > top) {
      best = action;
      top = value;
    }
  }
  return best;
}

double Scores::lead(Phase phase, Action action) const {
  double best_rival = -infinity;
  for (Action rival = 0; rival < actions(); ++rival) {
    const bool is_twin = phase == Phase::pooled
                             ? groups_->group_of[rival] == groups_->group_of[action]
                             : rival == action;
    if (!is_twin) best_rival = std::max(best_rival, index(phase, rival));
  }
  return index(phase, action) - best_rival;
}

}  // namespace banditcheck
