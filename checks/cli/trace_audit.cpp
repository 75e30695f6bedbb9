#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/cli/trace_audit.hpp>
#include <banditcheck/checks/cli/trace_options.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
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

}  // namespace

std::vector<Option> trace_reading_options() {
  return {{"--range", "LOW..HIGH", "The rewards or costs that your code scaled to [0, 1]"},
          {"--first-index", "N", "The number of the first action and context (default 0)"}};
}

std::unique_ptr<TraceLog> open_trace(const Arguments& arguments, Terms& terms) {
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
  auto trace = std::make_unique<TraceLog>(arguments.required("trace"), layout, std::move(guess),
                                          read_horizon(arguments), terms.deadline);
  if (trace->has_delays())
    terms.policy = with_lateness(terms.policy, {terms.policy->lateness().batch, Range{0, 0}});
  return trace;
}

Judgement audit_trace(const TraceLog& trace, const Terms& terms, const Announcer& announce) {
  Judgement judgement = audit(trace, terms, announce);
  if (judgement.standing == Standing::holds && !trace.doubt_about_actions().empty()) {
    judgement.leave_undecided(fmt::format(
        "The log shows {}. Say how many there were, with --actions, or name them with --env.",
        trace.doubt_about_actions()));
  }
  return judgement;
}

Strings notes_on(const TraceLog& trace) {
  Strings notes = trace.notes();
  for (std::string& note : notes) {
    note.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(note.front())));
    note = as_sentence(note);
  }
  return notes;
}

void add_names(Answer& answer, const TraceLog& trace) {
  answer.json.push_back({"action_names", trace.action_labels().names});
  answer.json.push_back({"context_names", trace.context_labels().names});
}

}  // namespace banditcheck
