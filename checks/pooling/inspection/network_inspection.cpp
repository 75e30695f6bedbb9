#include <fmt/format.h>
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

std::string action_text(const Diagram& diagram, const JointRoles& roles) {
  return join(diagram.names_of(roles.action), " and ");
}

bool separates(const Dag& dag, const JointRoles& roles) {
  return d_separates(dag, roles.context, roles.action, {roles.reward});
}

void say_that_none_separates(const Diagram& diagram, const Query& query, Inspection& found) {
  const Node reward = query.roles.reward;
  const Dag dag = relevant_graph(diagram.dag, query);
  const bool has_edge = std::ranges::any_of(query.roles.action, [&](Node action) {
    return std::ranges::count(dag.parents[reward], action) +
               std::ranges::count(dag.parents[action], reward) >
           0;
  });
  found.text = fmt::format("No set separates the reward from the action: {}.\n",
                           has_edge ? "an edge joins them" : "that would take a latent variable");
  open_with(
      found, "unsafe",
      fmt::format(
          "whichever variables are recorded, the graph lets {} tell more about {} than they do.",
          action_text(diagram, query.roles), diagram.names[reward]));
}

/// The "only if" of Theorem 3.3 needs the open path to start at a cause of the context.
bool is_open_from_a_cause_of_the_context(const Dag& dag, JointRoles roles) {
  const Nodes causes = dag.ancestors(roles.context);
  std::erase_if(roles.action, [&causes](Node node) { return !causes.contains(node); });
  return !separates(dag, roles);
}

}  // namespace

Inspection list_separators(const Diagram& diagram, const Query& query, const CausalModel* model,
                           const Deadline& deadline) {
  constexpr std::size_t most = 5000;
  const JointRoles& roles = query.roles;
  Separators separators = minimal_separators(relevant_graph(diagram.dag, query), roles.action,
                                             roles.reward, most, diagram.latent, deadline);
  std::set<std::pair<double, Nodes>> by_size;
  for (Nodes& set : separators.sets) {
    const double size =
        model == nullptr ? static_cast<double>(set.size()) : joint_states(*model, set);
    by_size.emplace(size, std::move(set));
  }
  std::vector<Strings> rows{
      {model == nullptr ? "variables" : "contexts", "minimal separating set"}};
  Json::Array entries;
  for (const auto& [size, set] : by_size) {
    const Strings names = diagram.names_of(set);
    rows.push_back({readable(size), set_text(names)});
    entries.emplace_back(
        Json::Object{{"context", names}, {"contexts", model == nullptr ? Json() : Json(size)}});
  }
  Inspection found{"", {{"separating_sets", entries}, {"complete", separators.is_complete}}};
  if (by_size.empty()) {
    say_that_none_separates(diagram, query, found);
    return found;
  }
  found.text = columns(rows);
  if (!separators.is_complete)
    found.text += "The search stopped early, so smaller sets may exist.\n";
  found.text += model == nullptr ? "Any other set can be judged with --context.\n"
                                 : "No file was written; choose a --context.\n";
  open_with(found, "safe",
            fmt::format("each set below separates {} from {}. That holds if the graph is right, "
                        "and the context is one of them.",
                        diagram.names[roles.reward], action_text(diagram, roles)));
  return found;
}

Inspection inspect_context(const Diagram& diagram, const Query& query) {
  const JointRoles& roles = query.roles;
  const std::string context = join(diagram.names_of(roles.context), ", ");
  Inspection found;
  add_criteria(diagram, roles, found);

  const Dag cut = after_setting(roles.action, diagram.dag);
  const bool separates_once_cut = separates(cut, roles);
  const auto path =
      find_open_path(separates_once_cut ? relevant_graph(diagram.dag, query) : cut, roles);
  if (!path) {
    open_with(
        found, "safe",
        fmt::format("if the diagram is right, then given {}, {} does not depend on the action.",
                    context, diagram.names[roles.reward]));
    return found;
  }
  const bool is_known =
      !separates_once_cut || is_open_from_a_cause_of_the_context(diagram.dag, roles);
  open_with(found, is_known ? "unsafe" : "unknown",
            fmt::format(
                "given {}, the path {} stays open. {}", context, diagram.path_text(*path),
                is_known ? "Unless its effects are nil or cancel, the reward depends on the action."
                         : "The action does not cause the context, so that may do no harm."));
  return found;
}

void add_criteria(const Diagram& diagram, const JointRoles& roles, Inspection& answer) {
  const Dag& dag = diagram.dag;
  const Dag cut = after_setting(roles.action, dag);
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
  add("d_separated", "The context d-separates the reward from the action", separates(dag, roles));
  add_path("open_path", dag);
  add("d_separated_after_intervention", "It does once the edges into the action are cut",
      separates(cut, roles));
  add_path("open_path_after_intervention", cut);
  if (roles.action.size() > 1) {
    answer.json.push_back({"front_door", Json()});  // Theorem 3.5 speaks of one variable.
    return;
  }
  add("front_door", "It meets the front-door criterion",
      meets_front_door(dag, {*roles.action.begin(), roles.context, roles.reward}));
}

}  // namespace banditcheck
