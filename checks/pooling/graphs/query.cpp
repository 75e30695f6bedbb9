#include <banditcheck/checks/pooling/graphs/digit_limit.hpp>
#include <banditcheck/checks/pooling/graphs/elimination_order.hpp>
#include <banditcheck/checks/pooling/graphs/inference.hpp>
#include <banditcheck/checks/pooling/graphs/query.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <algorithm>

namespace banditcheck {

Dag relevant_graph(const Dag& dag, const Query& query) {
  return query.actions == Actions::hard ? dag.without_edges_into(query.roles.action) : dag;
}

LabelledEnvironment build_environment(const Network& network, const Query& query) {
  const Roles& roles = query.roles;
  Labels actions;
  for (std::size_t state = 0; state < network.states[roles.action].size(); ++state) {
    actions.names.push_back(network.setting(roles.action, state));
  }
  if (query.actions == Actions::with_observation) actions.names.emplace_back("do nothing");
  limits::require_size(actions.names.size(), static_cast<std::size_t>(std::min(
                                                 1e9, joint_states(network.model, roles.context))));
  Labels contexts;
  const std::vector<Node> nodes(roles.context.begin(), roles.context.end());
  Assignment assignment(network.names.size());
  do {
    Strings settings;
    for (const Node node : nodes) settings.push_back(network.setting(node, assignment[node]));
    contexts.names.push_back(join(settings, " "));
  } while (network.model.advance(nodes, assignment));
  Row payoffs(network.states[roles.reward].size());
  payoffs[query.paying_state] = 1;
  LabelledEnvironment built{
      environment_of(infer_outcome_laws(network.model, roles, query.actions), payoffs), actions,
      contexts};
  fit_within_digit_limit(built);
  return built;
}

}  // namespace banditcheck
