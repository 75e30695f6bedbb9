#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/cli/trace_options.hpp>
#include <banditcheck/checks/conformance/audit.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

namespace banditcheck {
namespace {

/// Fills in the layout's sizes and names, and returns the guess.
Table read_guess(const Arguments& arguments, TraceLayout& layout) {
  if (arguments.has("--env") == arguments.has("--actions"))
    refuse("give either --env or --actions");
  if (const auto actions = arguments.count("--actions", 1, limits::actions)) {
    if (layout.needs_context) refuse("this policy needs the marginals; give --env, not --actions");
    layout.actions = static_cast<std::size_t>(*actions);
    return {layout.actions, Row{1}};
  }
  const auto loaded = EnvironmentLoader(Rewards::optional)
                          .load(arguments.required("--env"), read_horizon(arguments));
  layout.actions = loaded->environment.actions();
  layout.contexts = loaded->environment.contexts();
  layout.action_labels = loaded->actions;
  layout.context_labels = loaded->contexts;
  return loaded->environment.guess();
}

Answer run_audit(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const Terms terms = read_terms(arguments, effort);
  TraceLayout layout{
      .needs_context = terms.policy->reads.contexts(),
      .first_index = arguments.count("--first-index", -limits::horizon, limits::horizon),
      .columns = read_columns(arguments),
      .reads_propensity = terms.policy->is_random};
  Table guess = read_guess(arguments, layout);
  const TraceLog trace(arguments.required("trace"), layout, std::move(guess),
                       read_horizon(arguments), effort.deadline);
  return answer_with(audit(trace, terms), layout.first_index.value_or(0));
}

}  // namespace

Command audit_command() {
  return {
      "audit",
      "Check that a logged run followed a policy",
      "audit run.csv --policy ucb1 --actions 5 --column action=choice",
      {{trace_option(),
        policy_option(Option::Times::once),
        environment_option(Option::Times::at_most_once),
        {"--actions", "K", "The number of actions, for a policy that needs no environment"},
        {"--horizon", "T", "The horizon that the policy was given (default: each run's length)"},
        column_option(),
        {"--first-index", "N", "The number of the first action and context (default 0)"}},
       leniency_options(),
       {seed_option(), false_alarm_option(), junit_option()}},
      run_audit};
}

}  // namespace banditcheck
