#include <banditcheck/reference/benign.hpp>

#include <functional>

namespace banditcheck {
namespace {

template <class Agree>
std::optional<Disagreement> find_disagreement(const Environment& environment, Agree agree) {
  const RewardTable& rewards = environment.rewards();
  for (Context z = 0; z < environment.contexts(); ++z) {
    std::optional<Action> first;
    for (Action a = 0; a < environment.actions(); ++a) {
      if (environment.marginals()[a][z].sign() == 0) continue;
      if (!first) first = a;
      if (!agree(rewards[*first][z], rewards[a][z])) return Disagreement{z, *first, a};
    }
  }
  return {};
}

}  // namespace

std::optional<Disagreement> find_law_disagreement(const Environment& environment) {
  return find_disagreement(environment, std::equal_to<>());
}

std::optional<Disagreement> find_mean_disagreement(const Environment& environment) {
  return find_disagreement(
      environment, [](const RewardLaw& a, const RewardLaw& b) { return a.mean() == b.mean(); });
}

}  // namespace banditcheck
