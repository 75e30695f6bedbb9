#include <banditcheck/checks/conformance/bets/move_law.hpp>
#include <numeric>

namespace banditcheck {

void MoveLaw::reset(std::size_t actions, double chance_of_each, std::size_t draw_count) {
  sure.assign(actions, chance_of_each);
  ties.clear();
  tied.clear();
  draws = draw_count;
  drift = 0;
}

void MoveLaw::span_range(const ByAction& least, const ByAction& most) {
  reset(least.size(), 0, 0);
  sure = least;
  std::vector<Action> open;
  for (Action action = 0; action < least.size(); ++action) {
    if (most[action] > least[action]) open.push_back(action);
  }
  if (!open.empty()) add(1 - std::reduce(least.begin(), least.end()), open);
}

void MoveLaw::add(double chance, std::span<const Action> actions) {
  if (actions.size() == 1) {
    sure[actions.front()] += chance;
  } else if (chance > 0 && !actions.empty()) {
    ties.push_back({chance, tied.size(), actions.size()});
    tied.insert(tied.end(), actions.begin(), actions.end());
  }
}

void MoveLaw::split(TieRule rule, ByAction& chances) const {
  chances = sure;
  for (const Tie& tie : ties) {
    const std::span<const Action> actions = actions_of(tie);
    if (rule == TieRule::evenly) {
      for (const Action action : actions)
        chances[action] += tie.chance / static_cast<double>(tie.size);
    } else {
      chances[rule == TieRule::first ? actions.front() : actions.back()] += tie.chance;
    }
  }
}

double MoveLaw::greatest_mean(const ByAction& score) const {
  double mean = std::inner_product(sure.begin(), sure.end(), score.begin(), 0.0);
  for (const Tie& tie : ties) {
    double greatest = 0;
    for (const Action action : actions_of(tie)) greatest = std::max(greatest, score[action]);
    mean += tie.chance * greatest;
  }
  return mean;
}

}  // namespace banditcheck
