#include <banditcheck/checks/cli/early_verdict.hpp>
#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/cli/trace_audit.hpp>
#include <banditcheck/checks/cli/trace_options.hpp>

#include <algorithm>
#include <iterator>

namespace banditcheck {
namespace {

Answer run_audit(const Arguments& arguments) {
  Terms terms = read_terms(arguments, read_effort(arguments));
  const auto trace = open_trace(arguments, terms);
  EarlyVerdict early(arguments);
  Judgement judgement = audit_trace(*trace, terms, early.announcer());
  std::ranges::move(notes_on(*trace), std::back_inserter(judgement.notes));
  Answer answer = early.rest_of(answer_with(judgement, trace->first_action()));
  add_names(answer, *trace);
  return answer;
}

}  // namespace

Command audit_command() {
  return {
      "audit",
      "Check that a logged run followed a policy",
      "audit run.csv --policy ucb1 --column action=choice",
      {{trace_option(),
        policy_option(Option::Times::once),
        environment_option(Option::Times::at_most_once),
        {"--actions", "K", "The number of actions (default: as many as the log shows)"},
        {"--horizon", "T", "The horizon that the policy was given (default: each run's length)"}},
       log_options(),
       trace_reading_options(),
       {rewards_option(), batch_option()},
       leniency_options(),
       {no_explain_option(), seed_option(), false_alarm_option(), threads_option(),
        junit_option()}},
      run_audit};
}

}  // namespace banditcheck
