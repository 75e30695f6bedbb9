#include <fmt/core.h>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/cli/trace_options.hpp>
#include <banditcheck/checks/pooling/fitting/fitted_environment.hpp>
#include <banditcheck/checks/pooling/inspection/bottom_line.hpp>
#include <banditcheck/checks/pooling/inspection/log_inspection.hpp>
#include <banditcheck/checks/system/console.hpp>

namespace banditcheck {
namespace {

Answer run_fit(const Arguments& arguments) {
  const double alpha = read_effort(arguments).alpha;
  const Count horizon = read_horizon(arguments).value_or(usual_horizon);
  const std::string& path = arguments.required("trace");
  const LogCounts counts = count_log(path, read_log_options(arguments));
  for (const std::string& note : counts.notes) tell_user(fmt::format("{}: note: {}", path, note));
  const LabelledEnvironment fitted = fitted_environment(counts);
  Inspection found = inspect_log(counts, fitted.environment, alpha, horizon);
  const auto out = arguments.text("--out");
  save_and_close(found, out ? environment_file_text(fitted) : "", out, horizon);
  return answer_with(std::move(found));
}

}  // namespace

Command fit_command() {
  return {"fit",
          "Estimate an environment from a log, and test whether it is benign",
          "fit log.csv --out fitted.json",
          {{trace_option()},
           log_options(),
           {{"--alpha", "P", "Chance of a false alarm, or that a bound is wrong (default 1e-6)"},
            {"--horizon", "T", "The horizon for the slack and the comparison (default 1e6)"},
            output_option("--out", "Where to write the environment")}},
          run_fit};
}

}  // namespace banditcheck
