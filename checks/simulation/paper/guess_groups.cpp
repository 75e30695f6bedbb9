#include <banditcheck/checks/simulation/paper/guess_groups.hpp>
#include <banditcheck/reference/indices.hpp>

#include <algorithm>
#include <map>

namespace banditcheck {

GuessGroups::GuessGroups(const PolicySpec& policy, const Table& guess) {
  const auto by_row = [&guess](Action a, Action b) { return guess[a] < guess[b]; };
  std::map<Action, std::size_t, decltype(by_row)> groups(by_row);
  for (Action action = 0; action < guess.size(); ++action) {
    const auto [place, is_new] = groups.emplace(action, size());
    if (is_new) lowest_action.push_back(action);
    group_of.push_back(place->second);
  }
  support.resize(size());
  for (Context context = 0; context < guess.front().size(); ++context) {
    for (std::size_t group = 0; group < size(); ++group) {
      const Rational& exact = guess[lowest_action[group]][context];
      weights.push_back(exact.to_double());
      if (exact.sign() != 0) support[group].push_back(context);
    }
  }
  if (policy.family == Family::c_ucb_2) {
    const Row exact = imbalances(guess);
    for (const Action action : lowest_action) imbalance.push_back(exact[action].to_double());
    widest = std::ranges::max(imbalance);
  }
}

}  // namespace banditcheck
