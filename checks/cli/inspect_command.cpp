#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/pooling/inspection/bottom_line.hpp>
#include <banditcheck/checks/pooling/inspection/inspection.hpp>

namespace banditcheck {
namespace {

Answer run_inspect(const Arguments& arguments) {
  const auto horizon = read_horizon(arguments);
  const std::string& environment = arguments.required("--env");
  const auto labelled = EnvironmentLoader().load(environment, horizon);
  Inspection found = inspect(*labelled, horizon);
  close_with_comparison(found, environment, horizon.value_or(usual_horizon),
                        labelled->log ? "as if the estimates were exact" : "");
  return answer_with(std::move(found));
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Show an environment's means and gaps, and whether it is benign",
          "inspect --env simpson --horizon 1e6",
          {{environment_option(Option::Times::once), horizon_option(Option::Times::at_most_once)}},
          run_inspect};
}

}  // namespace banditcheck
