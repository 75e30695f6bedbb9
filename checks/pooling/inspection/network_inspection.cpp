#include <fmt/core.h>
#include <algorithm>
#include <banditcheck/checks/pooling/graphs/elimination_order.hpp>
#include <banditcheck/checks/pooling/graphs/separators.hpp>
#include <banditcheck/checks/pooling/inspection/bottom_line.hpp>
#include <banditcheck/checks/pooling/inspection/network_inspection.hpp>

namespace banditcheck {
namespace {

std::string set_text(const Strings& names) {
  return names.empty() ? "(the empty set)" : join(names, " ");
}

}  // namespace

Inspection list_separators(const Diagram& diagram, const Query& query, const CausalModel* model) {
  constexpr std::size_t most = 5000;
  const Node action = query.roles.action;
  const Node reward = query.roles.reward;
  auto sets =
      minimal_separators(relevant_graph(diagram.dag, query), action, reward, most, diagram.latent);
  const auto size_of = [model](const Nodes& set) {
    return model == nullptr ? static_cast<double>(set.size()) : joint_states(*model, set);
  };
  std::ranges::sort(sets, {}, [&](const Nodes& set) { return std::pair(size_of(set), set); });
  std::vector<Strings> rows{
      {model == nullptr ? "variables" : "contexts", "minimal separating set"}};
  Json::Array entries;
  for (const Nodes& set : sets) {
    const Strings names = diagram.names_of(set);
    rows.push_back({readable(size_of(set)), set_text(names)});
    entries.emplace_back(Json::Object{
        {"context", names}, {"contexts", model == nullptr ? Json() : Json(size_of(set))}});
  }
  const bool is_complete = sets.size() <= most;
  Inspection found{"", {{"separating_sets", entries}, {"complete", is_complete}}};
  if (sets.empty()) {
    const Dag& dag = diagram.dag;
    const bool has_edge =
        std::ranges::count(dag.parents[reward], action) +
            std::ranges::count(relevant_graph(dag, query).parents[action], reward) >
        0;
    found.text = fmt::format("No set separates the reward from the action: {}.\n",
                             has_edge ? "an edge joins them" : "that would take a latent variable");
    open_with(
        found, "unsafe",
        fmt::format(
            "whichever variables are recorded, the graph lets {} tell more about {} than they do.",
            diagram.names[action], diagram.names[reward]));
    return found;
  }
  found.text = columns(rows);
  if (!is_complete) found.text += "The search stopped early, so smaller sets may exist.\n";
  found.text += model == nullptr ? "Any other set can be judged with --context.\n"
                                 : "No file was written; choose a --context.\n";
  open_with(found, "safe",
            fmt::format("each set below separates {} from {}. That holds if the graph is right, "
                        "and the context is one of them.",
                        diagram.names[reward], diagram.names[action]));
  return found;
}

Inspection inspect_context(const Diagram& diagram, const Query& query) {
  const Roles& roles = query.roles;
  const std::string context = join(diagram.names_of(roles.context), ", ");
  Inspection found;
  add_criteria(diagram, roles, found);

  const Dag cut = diagram.dag.without_edges_into(roles.action);
  const auto path =
      find_open_path(is_separated(cut, roles) ? relevant_graph(diagram.dag, query) : cut, roles);
  if (!path) {
    open_with(
        found, "safe",
        fmt::format("if the diagram is right, then given {}, {} does not depend on the action.",
                    context, diagram.names[roles.reward]));
    return found;
  }
  // The "only if" of Theorem 3.3 needs the action to be a cause of the context.
  const bool is_known =
      !is_separated(cut, roles) || diagram.dag.ancestors(roles.context).contains(roles.action);
  open_with(found, is_known ? "unsafe" : "unknown",
            fmt::format(
                "given {}, the path {} stays open. {}", context, diagram.path_text(*path),
                is_known ? "Unless its effects are nil or cancel, the reward depends on the action."
                         : "The action does not cause the context, so that may do no harm."));
  return found;
}

void add_criteria(const Diagram& diagram, const Roles& roles, Inspection& answer) {
  const Dag& dag = diagram.dag;
  const auto add = [&](const std::string& key, std::string_view question, bool holds) {
    answer.text += fmt::format("{}: {}.\n", question, holds ? "yes" : "no");
    answer.json.push_back({key, holds});
  };
  const auto add_path = [&](const std::string& key, const Dag& graph) {
    const auto path = find_open_path(graph, roles);
    if (path) answer.text += fmt::format("  Open path: {}\n", diagram.path_text(*path));
    answer.json.push_back({key, path ? Json(diagram.path_text(*path)) : Json()});
  };
  if (!answer.text.empty()) answer.text += "\n";
  add("d_separated", "The context d-separates the reward from the action",
      is_separated(dag, roles));
  add_path("open_path", dag);
  add("d_separated_after_intervention", "It does once the edges into the action are cut",
      is_separated_after_intervention(dag, roles));
  add_path("open_path_after_intervention", dag.without_edges_into(roles.action));
  add("front_door", "It meets the front-door criterion", meets_front_door(dag, roles));
}

}  // namespace banditcheck
