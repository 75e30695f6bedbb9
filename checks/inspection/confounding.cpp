#include <banditcheck/checks/inspection/confounding.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace banditcheck {
namespace {

Rational chance_of(const RewardLaw& law, const Rational& value) {
  const auto atom = std::ranges::lower_bound(law.atoms(), value, {}, &RewardLaw::Atom::value);
  return atom != law.atoms().end() && atom->value == value ? atom->probability : 0;
}

/// For one reward value in one context: the actions likeliest and least likely to give it.
struct Extremes {
  const Rational* highest;
  const Rational* lowest;
  Action likeliest;
  Action unlikeliest;
  std::size_t givers = 0;
};

void consider_context(const Environment& environment, Context z, std::optional<WorstPair>& worst) {
  const auto law = [&](Action a) -> const RewardLaw& { return environment.rewards()[a][z]; };
  std::vector<Action> reaching;
  std::map<Rational, Extremes, std::greater<>> by_value;
  for (Action a = 0; a < environment.actions(); ++a) {
    if (environment.marginals()[a][z].sign() == 0) continue;
    reaching.push_back(a);
    for (const auto& [value, chance] : law(a).atoms()) {
      Extremes& seen = by_value.try_emplace(value, Extremes{&chance, &chance, a, a}).first->second;
      if (chance > *seen.highest) seen = {&chance, seen.lowest, a, seen.unlikeliest, seen.givers};
      if (chance < *seen.lowest) seen = {seen.highest, &chance, seen.likeliest, a, seen.givers};
      ++seen.givers;
    }
  }
  for (const auto& entry : by_value) {
    const Rational& value = entry.first;
    const Extremes& seen = entry.second;
    const bool all_give_it = seen.givers == reaching.size();
    const Rational lowest = all_give_it ? *seen.lowest : 0;
    if (*seen.highest - lowest <= (worst ? worst->first_chance - worst->second_chance : 0))
      continue;
    const auto never_gives_it = [&](Action a) { return chance_of(law(a), value) == 0; };
    const Action second =
        all_give_it ? seen.unlikeliest : *std::ranges::find_if(reaching, never_gives_it);
    worst = {{z, seen.likeliest, second}, value, *seen.highest, lowest};
  }
}

}  // namespace

std::optional<WorstPair> find_worst_pair(const Environment& environment) {
  std::optional<WorstPair> worst;
  for (Context z = 0; z < environment.contexts(); ++z) consider_context(environment, z, worst);
  return worst;
}

Row pooled_means(const Environment& environment) {
  Row pooled(environment.actions());
  for (Context z = 0; z < environment.contexts(); ++z) {
    Rational visits;
    Rational rewards;
    for (Action a = 0; a < pooled.size(); ++a) {
      visits += environment.marginals()[a][z];
      rewards += environment.marginals()[a][z] * environment.rewards()[a][z].mean();
    }
    if (visits == 0) continue;
    const Rational mean = rewards / visits;
    for (Action a = 0; a < pooled.size(); ++a) pooled[a] += environment.guess()[a][z] * mean;
  }
  return pooled;
}

std::vector<Misranking> find_misrankings(const Row& means, const Row& pooled) {
  std::vector<Action> order(means.size());
  std::iota(order.begin(), order.end(), 0);
  // Among equal pooled means the better action comes first, so that a tie with it counts.
  std::ranges::sort(order, [&](Action a, Action b) {
    return std::tie(pooled[a], means[b], a) < std::tie(pooled[b], means[a], b);
  });
  std::vector<Misranking> found;
  Action best_so_far = order.front();
  for (const Action action : order) {
    if (means[action] < means[best_so_far]) found.push_back({action, best_so_far});
    if (means[action] > means[best_so_far]) best_so_far = action;
  }
  std::ranges::sort(found, {}, &Misranking::overrated);
  return found;
}

}  // namespace banditcheck
