#include <fmt/core.h>
#include <algorithm>
#include <banditcheck/checks/graphs/elimination_order.hpp>
#include <banditcheck/checks/graphs/separators.hpp>
#include <banditcheck/checks/inspection/network_inspection.hpp>

namespace banditcheck {
namespace {

std::string path_text(const Network& network, const std::vector<Node>& path) {
  std::string text = network.names[path.front()];
  for (std::size_t i = 1; i < path.size(); ++i) {
    const bool is_forward = std::ranges::count(network.model.dag.parents[path[i]], path[i - 1]) > 0;
    text += (is_forward ? " -> " : " <- ") + network.names[path[i]];
  }
  return text;
}

}  // namespace

Inspection list_separators(const Network& network, const Query& query) {
  constexpr std::size_t most = 5000;
  auto sets = minimal_separators(relevant_graph(network, query), query.roles.action,
                                 query.roles.reward, most);
  std::ranges::sort(
      sets, {}, [&](const Nodes& set) { return std::pair(joint_states(network.model, set), set); });
  std::vector<Strings> rows{{"contexts", "minimal separating set"}};
  Json::Array entries;
  for (const Nodes& set : sets) {
    Strings names;
    for (const Node node : set) names.push_back(network.names[node]);
    rows.push_back({readable(joint_states(network.model, set)),
                    names.empty() ? "(the empty set)" : join(names, " ")});
    entries.emplace_back(
        Json::Object{{"context", names}, {"contexts", joint_states(network.model, set)}});
  }
  const bool is_complete = sets.size() <= most;
  std::string text = sets.empty()
                         ? "No set separates the reward from the action: an edge joins them.\n"
                         : columns(rows);
  if (!is_complete) text += "The search stopped early, so smaller sets may exist.\n";
  return {text + "No file was written; choose a --context.\n",
          {{"separating_sets", entries}, {"complete", is_complete}}};
}

void add_criteria(const Network& network, const Roles& roles, Inspection& answer) {
  const Dag& dag = network.model.dag;
  const auto add = [&](const std::string& key, std::string_view question, bool holds) {
    answer.text += fmt::format("{}: {}.\n", question, holds ? "yes" : "no");
    answer.json.push_back({key, holds});
  };
  const auto add_path = [&](const std::string& key, const Dag& graph) {
    const auto path = find_open_path(graph, roles);
    if (path) answer.text += fmt::format("  Open path: {}\n", path_text(network, *path));
    answer.json.push_back({key, path ? Json(path_text(network, *path)) : Json()});
  };
  answer.text += "\n";
  add("d_separated", "The context d-separates the reward from the action",
      is_separated(dag, roles));
  add_path("open_path", dag);
  add("d_separated_after_intervention", "It does once the edges into the action are cut",
      is_separated_after_intervention(dag, roles));
  add_path("open_path_after_intervention", dag.without_edges_into(roles.action));
  add("front_door", "It meets the front-door criterion", meets_front_door(dag, roles));
}

}  // namespace banditcheck
