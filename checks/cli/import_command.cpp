#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/graphs/elimination_order.hpp>
#include <banditcheck/checks/graphs/query.hpp>
#include <banditcheck/checks/graphs/separators.hpp>
#include <banditcheck/checks/inspection/inspection.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

Query read_query(const Arguments& arguments, const Network& network) {
  Query query{{}, 0, arguments.has("--observe") ? Actions::with_observation : Actions::hard};
  Roles& roles = query.roles;
  at_place("--action", [&] { roles.action = network.node(arguments.required("--action")); });
  at_place("--reward", [&] {
    const std::string_view text = arguments.required("--reward");
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) refuse("expected VARIABLE=STATE, found {}", quote(text));
    roles.reward = network.node(trim(text.substr(0, equals)));
    query.paying_state = network.state(roles.reward, trim(text.substr(equals + 1)));
  });
  for (const std::string& list : arguments.all("--context")) {
    for (const std::string& name : split(list, ',')) {
      at_place("--context", [&] { roles.context.insert(network.node(name)); });
    }
  }
  if (roles.action == roles.reward || roles.context.contains(roles.action) ||
      roles.context.contains(roles.reward)) {
    refuse("the action, the context and the reward must be different variables");
  }
  return query;
}

Answer list_separators(const Network& network, const Query& query) {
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
  return {Standing::holds,
          text + "No file was written; choose a --context.\n",
          {{"separating_sets", entries}, {"complete", is_complete}}};
}

std::string path_text(const Network& network, const std::vector<Node>& path) {
  std::string text = network.names[path.front()];
  for (std::size_t i = 1; i < path.size(); ++i) {
    const bool is_forward = std::ranges::count(network.model.dag.parents[path[i]], path[i - 1]) > 0;
    text += (is_forward ? " -> " : " <- ") + network.names[path[i]];
  }
  return text;
}

void add_criteria(const Network& network, const Roles& roles, Answer& answer) {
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

Answer run_import(const Arguments& arguments) {
  const std::string& path = arguments.required("network");
  const Network network = at_place(path, [&] { return parse_bif(read_file(path)); });
  if (network.rescaled_rows > 0) {
    tell_user(fmt::format("{}: note: rescaled {} row(s) to sum to 1", path, network.rescaled_rows));
  }
  const Query query = read_query(arguments, network);
  if (!arguments.has("--context")) return list_separators(network, query);

  const LabelledEnvironment built =
      at_place(path, [&] { return build_environment(network, query); });
  for (const std::string& note : built.notes) tell_user(fmt::format("{}: note: {}", path, note));
  const std::string file = environment_file_text(built);
  // Reporting on the text as read back shows that it opens, within every limit.
  auto [text, json] =
      inspect(at_place("the environment", [&] { return parse_environment_file(file); }), {});
  Answer answer{Standing::holds, std::move(text), std::move(json)};
  add_criteria(network, query.roles, answer);
  if (const auto out = arguments.text("--out")) {
    write_file(*out, file);
    answer.text += fmt::format("\nWrote {}.\n", *out);
  }
  return answer;
}

}  // namespace

Command import_command() {
  return {
      "import",
      "Turn a causal network into an environment, and say what its graph implies",
      "import clinic.bif --action Dose --context Response --reward Outcome=good --out clinic.json",
      {{input_option("network", "A Bayesian network in BIF", Option::Times::once),
        {"--action", "A", "The variable to intervene on", Option::Times::once},
        {"--context", "Z", "The variables seen after acting; without any, list sets that separate",
         Option::Times::any},
        {"--reward", "Y=STATE", "The event that pays 1", Option::Times::once},
        {"--observe", "", "Add \"do nothing\" as the last action"},
        output_option("--out", "Where to write the environment")}},
      run_import};
}

}  // namespace banditcheck
