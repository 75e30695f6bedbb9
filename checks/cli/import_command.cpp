#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/graphs/query.hpp>
#include <banditcheck/checks/inspection/inspection.hpp>
#include <banditcheck/checks/inspection/network_inspection.hpp>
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

Answer run_import(const Arguments& arguments) {
  const std::string& path = arguments.required("network");
  const Network network = at_place(path, [&] { return parse_bif(read_file(path)); });
  if (network.rescaled_rows > 0) {
    tell_user(fmt::format("{}: note: rescaled {} row(s) to sum to 1", path, network.rescaled_rows));
  }
  const Query query = read_query(arguments, network);
  if (!arguments.has("--context")) return answer_with(list_separators(network, query));

  const LabelledEnvironment built =
      at_place(path, [&] { return build_environment(network, query); });
  for (const std::string& note : built.notes) tell_user(fmt::format("{}: note: {}", path, note));
  const std::string file = environment_file_text(built);
  // Reporting on the text as read back shows that it opens, within every limit.
  Inspection found =
      inspect(at_place("the environment", [&] { return parse_environment_file(file); }), {});
  add_criteria(network, query.roles, found);
  Answer answer = answer_with(std::move(found));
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
