#include <banditcheck/reference/causal_model.hpp>

#include <algorithm>
#include <numeric>

namespace banditcheck {

bool CausalModel::advance(const std::vector<Node>& nodes, Assignment& assignment) const {
  for (std::size_t place = nodes.size(); place-- > 0;) {
    if (++assignment[nodes[place]] < states(nodes[place])) return true;
    assignment[nodes[place]] = 0;
  }
  return false;
}

OutcomeLaws outcome_laws(const CausalModel& model, const Roles& roles, Actions actions) {
  std::size_t contexts = 1;
  for (const Node node : roles.context) contexts *= model.states(node);
  const bool observes = actions == Actions::with_observation;
  OutcomeLaws laws(model.states(roles.action) + (observes ? 1 : 0),
                   Table(contexts, Row(model.states(roles.reward))));

  std::vector<Node> nodes(model.dag.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  Assignment assignment(nodes.size());
  const auto chance_of = [&](Node node) -> const Rational& {
    return model
        .tables[node][model.joint_state(model.dag.parents[node], assignment)][assignment[node]];
  };
  do {
    // An intervention leaves A's own law out of the product.
    Rational chance = 1;
    for (const Node node : nodes) {
      if (node != roles.action) chance *= chance_of(node);
    }
    const Context context = model.joint_state(roles.context, assignment);
    laws[assignment[roles.action]][context][assignment[roles.reward]] += chance;
    if (observes)
      laws.back()[context][assignment[roles.reward]] += chance * chance_of(roles.action);
  } while (model.advance(nodes, assignment));
  return laws;
}

Environment environment_of(const OutcomeLaws& laws, const Row& payoffs) {
  Table marginals(laws.size());
  RewardTable rewards(laws.size());
  for (Action a = 0; a < laws.size(); ++a) {
    for (const Row& chances : laws[a]) {
      const Rational total = std::accumulate(chances.begin(), chances.end(), Rational());
      std::vector<RewardLaw::Atom> atoms;
      for (std::size_t y = 0; total > 0 && y < chances.size(); ++y) {
        atoms.push_back({payoffs[y], chances[y] / total});
      }
      marginals[a].push_back(total);
      rewards[a].push_back(total > 0 ? RewardLaw(atoms) : RewardLaw::bernoulli(0));
    }
  }
  return {std::move(marginals), std::move(rewards)};
}

}  // namespace banditcheck
