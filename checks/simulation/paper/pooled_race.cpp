#include <banditcheck/checks/simulation/paper/pooled_race.hpp>

#include <algorithm>

namespace banditcheck {

PooledRace::PooledRace(const Game& game, const Tallies& tallies, const Table& guess,
                       const GuessGroups& groups)
    : game_(game),
      tallies_(tallies),
      guess_(guess),
      groups_(groups),
      contexts_(tallies.contexts().size()),
      pooled_(groups.size()),
      reach_(contexts_.size()) {
  read_clock();
  update();
}

void PooledRace::read_clock() {
  factor_ = game_.widths.factor(tallies_.rounds() + 1);
  error_ = game_.widths.pooled_error(factor_ * groups_.widest);
}

void PooledRace::update() {
  for (Context z = 0; z < contexts_.size(); ++z) {
    contexts_[z] = tallies_.estimate(tallies_.contexts()[z], 1);
  }
  for (std::size_t group = 0; group < pooled_.size(); ++group) {
    Estimate<double> sum{};
    for (const Context z : groups_.support[group]) {
      sum = pool(sum, groups_.weight(group, z), contexts_[z]);
    }
    if (!groups_.imbalance.empty()) sum.width = groups_.imbalance[group];
    pooled_[group] = sum;
  }
  corrections_left_ = static_cast<Count>(contexts_.size()) + 64;
  elect();
}

bool PooledRace::wins_close_match(std::size_t group, std::size_t earlier) const {
  const Tallies::Cell& model = tallies_.contexts()[groups_.support[group].front()];
  const auto is_like_model = [&](Context z) {
    return tallies_.alike(tallies_.contexts()[z], model);
  };
  if (groups_.imbalance.empty() && std::ranges::all_of(groups_.support[group], is_like_model) &&
      std::ranges::all_of(groups_.support[earlier], is_like_model)) {
    return false;  // Two averages of one and the same index.
  }
  const Position position = exact_position();
  return (position.index(Phase::pooled, groups_.lowest_action[group]) -
          position.index(Phase::pooled, groups_.lowest_action[earlier]))
             .sign() > 0;
}

bool PooledRace::holds_for(Count further) {
  const Interval factors{factor_, game_.widths.factor(tallies_.rounds() + 1 + further)};
  // The true marginal, not the guess, says which contexts the leader can change.
  const Row& marginal = game_.environment().marginals()[leader()];
  for (Context z = 0; z < contexts_.size(); ++z) {
    reach_[z] = tallies_.reach(tallies_.contexts()[z], factors, marginal[z].sign() * further);
  }
  for (std::size_t rival = 0; rival < pooled_.size(); ++rival) {
    if (rival == leader_) continue;
    // Pooling the difference of the weights cancels the uncertainty that both indices share.
    Estimate<Interval> lead{};
    for (Context z = 0; z < contexts_.size(); ++z) {
      const double excess = groups_.weight(leader_, z) - groups_.weight(rival, z);
      lead = pool(lead, Interval::around(excess, 4 * unit_roundoff), reach_[z]);
    }
    if (!(upper_index(lead).low > 0)) return false;
  }
  return true;
}

Estimate<Interval> PooledRace::pooled_reach(std::size_t group) const {
  Estimate<Interval> sum{};
  for (const Context z : groups_.support[group]) {
    sum = pool(sum, Interval::around(groups_.weight(group, z), unit_roundoff), reach_[z]);
  }
  return sum;
}

}  // namespace banditcheck
