#include <banditcheck/checks/pooling/graphs/digit_limit.hpp>
#include <banditcheck/checks/pooling/graphs/elimination_order.hpp>
#include <banditcheck/checks/pooling/graphs/inference.hpp>
#include <banditcheck/checks/pooling/graphs/query.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

/// A name for each joint state, as "smoke=yes age=old".
Labels joint_settings(const Network& network, const Nodes& variables) {
  Labels labels;
  const std::vector<Node> nodes(variables.begin(), variables.end());
  Assignment assignment(network.names.size());
  do {
    Strings settings;
    for (const Node node : nodes) settings.push_back(network.setting(node, assignment[node]));
    labels.names.push_back(join(settings, " "));
  } while (network.model.advance(nodes, assignment));
  return labels;
}

}  // namespace

Dag relevant_graph(const Dag& dag, const Query& query) {
  return query.actions == Actions::hard ? after_setting(query.roles.action, dag) : dag;
}

LabelledEnvironment build_environment(const Network& network, const Query& query) {
  const JointRoles& roles = query.roles;
  const bool observes = query.actions == Actions::with_observation;
  const auto size_of = [&network](const Nodes& nodes) {
    return static_cast<std::size_t>(std::min(1e9, joint_states(network.model, nodes)));
  };
  limits::require_size(size_of(roles.action) + (observes ? 1 : 0), size_of(roles.context));
  Labels actions = joint_settings(network, roles.action);
  if (observes) actions.names.emplace_back("do nothing");
  Row payoffs(network.states[roles.reward].size());
  payoffs[query.paying_state] = 1;
  LabelledEnvironment built{
      environment_of(infer_outcome_laws(network.model, roles, query.actions), payoffs), actions,
      joint_settings(network, roles.context)};
  fit_within_digit_limit(built);
  return built;
}

}  // namespace banditcheck
