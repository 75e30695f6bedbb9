#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/pooling/diagrams/diagram_file.hpp>
#include <banditcheck/checks/pooling/graphs/query.hpp>
#include <banditcheck/checks/pooling/inspection/inspection.hpp>
#include <banditcheck/checks/pooling/inspection/network_inspection.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>
#include <banditcheck/checks/pooling/inspection/bottom_line.hpp>

namespace banditcheck {
namespace {

/// Each value may list several, between commas.
Nodes read_nodes(const Arguments& arguments, const std::string& option, const Diagram& diagram) {
  Nodes nodes;
  for (const std::string& list : arguments.all(option)) {
    at_place(option, [&] {
      for (const std::string& name : diagram.find(list) ? Strings{list} : split(list, ','))
        nodes.insert(diagram.node(name));
    });
  }
  return nodes;
}

/// The one variable that the diagram marks, for an option that was not given.
Node marked_one(const Diagram& diagram, const Nodes& marked, std::string_view option,
                std::string_view mark) {
  if (marked.empty()) refuse("{} is required, since no variable is marked as the {}", option, mark);
  if (marked.size() > 1)
    refuse("{} is required, since each of {} is marked as an {}", option,
           join(diagram.names_of(marked), ", "), mark);
  return *marked.begin();
}

Nodes read_action(const Arguments& arguments, const Diagram& diagram) {
  if (arguments.has("--action")) return read_nodes(arguments, "--action", diagram);
  return {marked_one(diagram, diagram.exposures, "--action", "exposure")};
}

/// The variable, before any "=STATE".
Node read_reward(const Arguments& arguments, const Diagram& diagram) {
  if (!arguments.has("--reward"))
    return marked_one(diagram, diagram.outcomes, "--reward", "outcome");
  const std::string& text = arguments.required("--reward");
  return at_place("--reward", [&] {
    return diagram.node(diagram.find(text) ? text : split(text, '=').front());
  });
}

Query read_query(const Arguments& arguments, Diagram& diagram) {
  diagram.latent.merge(read_nodes(arguments, "--latent", diagram));
  const JointRoles roles{read_action(arguments, diagram),
                         read_nodes(arguments, "--context", diagram),
                         read_reward(arguments, diagram)};
  const auto is_set = [&roles](Node node) { return roles.action.contains(node); };
  if (is_set(roles.reward) || std::ranges::any_of(roles.context, is_set) ||
      roles.context.contains(roles.reward)) {
    refuse("the action, the context and the reward must be different variables");
  }
  for (const Node node : roles.context) {
    if (diagram.latent.contains(node))
      refuse("--context: {} is latent, so it cannot be seen", quote(diagram.names[node]));
  }
  return {roles, 0, arguments.has("--observe") ? Actions::with_observation : Actions::hard};
}

std::optional<std::size_t> read_paying_state(const Arguments& arguments, const Network& network,
                                             Node reward) {
  const std::string& text = arguments.required("--reward");
  const std::size_t equals = text.find('=');
  if (equals != std::string::npos)
    return at_place("--reward",
                    [&] { return network.state(reward, trim(text.substr(equals + 1))); });
  if (arguments.has("--context"))
    refuse("--reward: expected VARIABLE=STATE, found {}", quote(text));
  return {};
}

void tell_notes(const std::string& path, const Strings& notes) {
  for (const std::string& note : notes) tell_user(fmt::format("{}: note: {}", path, note));
}

/// A misspelt name is a new variable. Most often it shows as an action that can do nothing.
Strings idle_actions(const Diagram& diagram, const JointRoles& roles) {
  const Nodes causes = diagram.dag.ancestors({roles.reward});
  Strings notes;
  for (const Node node : roles.action) {
    if (causes.contains(node)) continue;
    notes.push_back(fmt::format("no arrows lead from {} to {}; if some should, check the names",
                                diagram.names[node], diagram.names[roles.reward]));
  }
  return notes;
}

Inspection import_diagram(const Arguments& arguments, const std::string& path,
                          std::string_view text, const Deadline& deadline) {
  Diagram diagram = at_place(path, [&] { return parse_diagram(text); });
  arguments.forbid({"--out"},
                   "needs numbers, and a diagram has no probabilities; `fit` estimates an "
                   "environment from a log");
  tell_notes(path, diagram.notes);
  const Query query = read_query(arguments, diagram);
  tell_notes(path, idle_actions(diagram, query.roles));
  Inspection found = arguments.has("--context")
                         ? inspect_context(diagram, query)
                         : list_separators(diagram, query, nullptr, deadline);
  close_with_comparison(found, "fitted.json", usual_horizon,
                        "get numbers with `banditcheck fit LOG --out fitted.json`, and run");
  return found;
}

Inspection import_network(const Arguments& arguments, const std::string& path,
                          std::string_view text, const Deadline& deadline) {
  const Network network = at_place(path, [&] { return parse_bif(text); });
  if (network.rescaled_rows > 0)
    tell_notes(path, {fmt::format("rescaled {} row(s) to sum to 1", network.rescaled_rows)});
  Diagram diagram = network.diagram();
  Query query = read_query(arguments, diagram);
  query.paying_state = read_paying_state(arguments, network, query.roles.reward).value_or(0);
  if (!arguments.has("--context")) {
    Inspection found = list_separators(diagram, query, &network.model, deadline);
    close_with_comparison(found, "imported.json", usual_horizon,
                          "add a --context and --out imported.json, and run");
    return found;
  }

  const LabelledEnvironment built =
      at_place(path, [&] { return build_environment(network, query); });
  tell_notes(path, built.notes);
  const std::string file = environment_file_text(built);
  // Reporting on the text as read back shows that it opens, within every limit.
  Inspection found =
      inspect(at_place("the environment", [&] { return parse_environment_file(file); }), {});
  add_criteria(diagram, query.roles, found);
  save_and_close(found, file, arguments.text("--out"), usual_horizon);
  return found;
}

Answer run_import(const Arguments& arguments) {
  const auto seconds = arguments.positive("--time-limit");
  const Deadline deadline = seconds ? Deadline(*seconds) : Deadline();
  const std::string& path = arguments.required("network");
  const std::string text = read_file(path);
  const bool is_drawn = at_place(path, [&] { return is_diagram(text); });
  return answer_with((is_drawn ? import_diagram : import_network)(arguments, path, text, deadline));
}

}  // namespace

Command import_command() {
  return {
      "import",
      "Say whether a diagram or a network makes pooling safe, and build its environment",
      "import clinic.bif --action Dose --context Response --reward Outcome=good --out clinic.json",
      {{input_option(
            "network",
            "A diagram (DAGitty, DOT, GML, Tetrad or bnlearn), or a Bayesian network in BIF",
            Option::Times::once),
        {"--action", "A",
         "The variable to intervene on; repeat it to set several together (default: a diagram's "
         "exposure)",
         Option::Times::repeated},
        {"--context", "Z", "The variables seen after acting; without any, list sets that separate",
         Option::Times::any},
        {"--reward", "Y[=STATE]",
         "The event that pays 1. A diagram needs no state (default: its outcome)"},
        {"--latent", "NAME", "Variables that cannot be seen, so are never a context",
         Option::Times::any},
        {"--observe", "", "Add \"do nothing\" as the last action"},
        output_option("--out", "Where to write the environment")}},
      run_import};
}

}  // namespace banditcheck
