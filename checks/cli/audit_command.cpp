#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/cli/trace_options.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/logs/trace_log.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <fmt/format.h>

#include <cctype>

namespace banditcheck {
namespace {

/// Fills in the layout's sizes and names, and returns the guess: none without an environment.
Table read_guess(const Arguments& arguments, Reads reads, TraceLayout& layout) {
  if (!arguments.has("--env")) {
    if (reads.any_of({Input::guess})) refuse("this policy needs the marginals; give --env");
    layout.actions =
        static_cast<std::size_t>(arguments.count("--actions", 1, limits::actions).value_or(0));
    const bool counts_contexts = reads.any_of({Input::contexts}) && !arguments.has("--actions");
    layout.contexts = reads.contexts() || counts_contexts ? 0 : 1;
    return {};
  }
  if (arguments.has("--actions")) refuse("give either --env or --actions");
  const auto loaded = EnvironmentLoader(Rewards::optional)
                          .load(arguments.required("--env"), read_horizon(arguments));
  layout.actions = loaded->environment.actions();
  layout.contexts = loaded->environment.contexts();
  layout.action_labels = loaded->actions;
  layout.context_labels = loaded->contexts;
  return loaded->environment.guess();
}

std::optional<ValueRange> read_value_range(const Arguments& arguments) {
  const auto text = arguments.text("--range");
  if (!text) return {};
  return at_place("--range", [&] {
    const std::size_t dots = text->find("..");
    if (dots == std::string::npos) refuse("expected LOW..HIGH, found {}", quote(*text));
    ValueRange range{parse_rational(text->substr(0, dots)), parse_rational(text->substr(dots + 2))};
    if (range.low >= range.high) refuse("LOW must be below HIGH");
    return range;
  });
}

Answer run_audit(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  Terms terms = read_terms(arguments, effort);
  if (arguments.has("--range") && arguments.has("--rewards"))
    refuse("give either --range, if your code scaled its rewards, or --rewards, if it did not");
  TraceLayout layout{
      .needs_context = terms.policy->reads.contexts(),
      .first_index = arguments.count("--first-index", -limits::horizon, limits::horizon),
      .options = read_log_options(arguments),
      .reads_propensity = terms.policy->is_random,
      .range = read_value_range(arguments),
      .rewards = arguments.has("--rewards") ? std::optional(terms.domain.rewards) : std::nullopt,
      .features = terms.features()};
  Table guess = read_guess(arguments, terms.policy->reads, layout);
  const TraceLog trace(arguments.required("trace"), layout, std::move(guess),
                       read_horizon(arguments), effort.deadline);
  if (trace.has_delays())
    terms.policy = with_lateness(terms.policy, {terms.policy->lateness().batch, Range{0, 0}});
  Judgement judgement = audit(trace, terms);
  if (judgement.standing == Standing::holds && !trace.doubt_about_actions().empty()) {
    judgement.leave_undecided(fmt::format(
        "The log shows {}. Say how many there were, with --actions, or name them with --env.",
        trace.doubt_about_actions()));
  }
  for (std::string note : trace.notes()) {
    note.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(note.front())));
    judgement.notes.push_back(as_sentence(note));
  }
  Answer answer = answer_with(judgement, trace.first_action());
  answer.json.push_back({"action_names", trace.action_labels().names});
  answer.json.push_back({"context_names", trace.context_labels().names});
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
       {{"--range", "LOW..HIGH", "The rewards or costs that your code scaled to [0, 1]"},
        rewards_option(),
        batch_option(),
        {"--first-index", "N", "The number of the first action and context (default 0)"}},
       leniency_options(),
       {seed_option(), false_alarm_option(), threads_option(), junit_option()}},
      run_audit};
}

}  // namespace banditcheck
