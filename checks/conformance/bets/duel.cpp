#include <banditcheck/checks/conformance/bets/duel.hpp>
#include <numeric>
#include <utility>

namespace banditcheck {

void Duel::gather(ByAction& chances) const {
  for (Action action = 0; action < chances.size(); ++action) {
    if (heads_[action] != action) chances[heads_[action]] += std::exchange(chances[action], 0);
  }
}

void Duel::set_definition(const MoveLaw& law) {
  draws_ = law.draws;
  heads_.resize(law.sure.size());
  std::iota(heads_.begin(), heads_.end(), Action{0});
  const Action first_tied = law.tied.empty() ? 0 : std::ranges::min(law.tied);
  // Where the ways differ only a little, that must not hide all else that a rival differs in.
  const bool is_slight = draws_ == 0 && !law.ties.empty() && law.ties.front().chance < 0.01;
  for (const Action action : law.tied) heads_[action] = is_slight ? action : first_tied;
  law.split(TieRule::first, definition_);
  gather(definition_);
  open_ = is_slight && law.tied.size() == law.sure.size() ? law.ties.front().chance : 0;
  if (open_ > 0) sure_ = law.sure;
}

/// What is left open may go to any action, so it is no difference where the rival has more.
void Duel::lean_towards_rival() {
  const auto excess = [this](Action action) {
    return std::max(0.0, rival_[action] - sure_[action]);
  };
  double total = 0;
  for (Action action = 0; action < sure_.size(); ++action) total += excess(action);
  for (Action action = 0; total > 0 && action < sure_.size(); ++action)
    definition_[action] = sure_[action] + open_ * excess(action) / total;
}

double Duel::set_rival(const MoveLaw& rival, TieRule rule) {
  rival.split(rule, rival_);
  gather(rival_);
  if (open_ > 0) lean_towards_rival();
  // A move that no draw gave may still have a small chance.
  const std::size_t draws = std::max(draws_, rival.draws);
  const double cushion = draws == 0 ? 1e-9 : 1 / static_cast<double>(draws);
  ratios_.resize(rival_.size());
  double distance = 0;
  for (Action action = 0; action < rival_.size(); ++action) {
    ratios_[action] = (rival_[heads_[action]] + cushion) / (definition_[heads_[action]] + cushion);
    distance += std::abs(rival_[action] - definition_[action]) / 2;
  }
  return distance;
}

double Duel::payoff_against(const MoveLaw& definition, Action move) const {
  return definition.payoff(ratios_[move], definition.greatest_mean(ratios_));
}

double Duel::payoff_against_rival(const MoveLaw& rival, TieRule rule, Action move) {
  rival.split(rule, prices_);
  double mean = 0;
  for (Action action = 0; action < prices_.size(); ++action)
    mean += prices_[action] / ratios_[action];
  return rival.payoff(1 / ratios_[move], mean);
}

}  // namespace banditcheck
