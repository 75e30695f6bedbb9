#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/inspection/inspection.hpp>

namespace banditcheck {
namespace {

Answer run_inspect(const Arguments& arguments) {
  const auto horizon = read_horizon(arguments);
  return answer_with(
      inspect(*EnvironmentLoader().load(arguments.required("--env"), horizon), horizon));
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
