#include <banditcheck/checks/cli/log_answers.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/cli/trace_options.hpp>

namespace banditcheck {

Command fit_command() {
  return {"fit",
          "Test whether a log is benign, say which policy to run, and estimate an environment",
          "fit log.csv --out fitted.json",
          {{trace_option()},
           log_options(),
           {{"--alpha", "P", "Chance of a false alarm, or that a bound is wrong (default 1e-6)"},
            {"--horizon", "T", "The rounds over which policies are compared (default 1e6)"},
            seed_option(),
            threads_option(),
            output_option("--out", "Where to write the environment")}},
          fit_log};
}

}  // namespace banditcheck
