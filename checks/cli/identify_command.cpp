#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/cli/trace_audit.hpp>
#include <banditcheck/checks/cli/trace_options.hpp>
#include <banditcheck/checks/conformance/identify/identification_report.hpp>
#include <banditcheck/checks/conformance/identify/identify_log.hpp>
#include <banditcheck/checks/conformance/identify/identify_program.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/file_roles.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace banditcheck {
namespace {

constexpr int most_saved_files = 6;

std::string saved_name(const Arguments& arguments, int number) {
  return read_stem(arguments, "identified") + (number == 1 ? "" : fmt::format("-{}", number)) +
         ".json";
}

/// Its judge needs the user's own flags too, but for those that the search has changed.
void add_given_flags(Candidate& candidate, const Arguments& arguments) {
  Strings names{"--env",     "--actions", "--contexts",    "--horizon",   "--features",
                "--rewards", "--range",   "--first-index", "--column",    "--bin",
                "--batch",   "--delay",   "--tolerance",   "--warm-start"};
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::count(candidate.flags, name) > 0;
  });
  std::ranges::move(arguments.words_for(names), std::back_inserter(candidate.flags));
  if (arguments.has("--binary-rewards")) candidate.flags.emplace_back("--binary-rewards");
}

void name_and_save_files(Identification& found, const Arguments& arguments) {
  int files = 0;
  for (Candidate& candidate : found.candidates) {
    const Json file = candidate.file();
    if (!file.is<Json::Object>()) continue;
    candidate.policy = saved_name(arguments, ++files);
    if (arguments.has("--save")) write_file(candidate.policy, file.pretty(), "identify");
  }
  if (files > 0)
    found.notes.emplace_back(arguments.has("--save")
                                 ? "Each policy file has been saved."
                                 : "No policy file is written unless you give --save.");
}

Answer identified(Identification found, const Arguments& arguments, Count first_index = 0) {
  for (Candidate& candidate : found.candidates) add_given_flags(candidate, arguments);
  if (found.nearest) add_given_flags(*found.nearest, arguments);
  name_and_save_files(found, arguments);
  if (found.breakdown && arguments.has("--json")) tell_user("banditcheck: " + *found.breakdown);
  const std::string text = describe(found, arguments.has("trace") ? "audit" : "conform");
  return {found.standing(),
          text,
          to_json(found, first_index),
          {{"identify", found.standing(), split(text, '\n').front(), text}}};
}

Answer identify_log(const Arguments& arguments, Terms terms) {
  arguments.forbid({"--contexts", "--binary-rewards", "--delay", "--max-rounds", "--timeout"},
                   "goes only with a program");
  arguments.forbid({"--features"},
                   "goes only with a program; name a log's with --column features=NAME");
  const ColumnNames columns = read_log_options(arguments).columns;
  if (columns.contains("features") && !columns.at("features").empty())
    terms.least_features = FeatureShape::one_row;
  const auto trace = open_trace(arguments, terms);
  Identification found =
      identify(*trace, terms, [&trace](const Terms& own) { return audit_trace(*trace, own); });
  std::ranges::move(notes_on(*trace), std::back_inserter(found.notes));
  Answer answer = identified(std::move(found), arguments, trace->first_action());
  add_names(answer, *trace);
  return answer;
}

Answer run_identify(const Arguments& arguments) {
  if (arguments.has("trace") != arguments.program.empty())
    refuse("give either a log, or a program after --");
  const Effort effort = read_effort(arguments);
  Terms terms = read_terms(arguments, effort);
  for (int number = 1; arguments.has("--save") && number <= most_saved_files; ++number)
    declare_output(saved_name(arguments, number));
  if (arguments.has("trace")) return identify_log(arguments, terms);
  arguments.forbid({"--env", "--column", "--bin", "--range", "--first-index"},
                   "goes only with a log");
  terms.domain = read_domain(arguments);
  if (arguments.has("--features")) terms.least_features = FeatureShape::one_row;
  return identified(identify(read_capped_program(arguments, effort), terms), arguments);
}

}  // namespace

Command identify_command() {
  Option trace = trace_option();
  trace.times = Option::Times::at_most_once;
  std::vector<Option> leniency = leniency_options();
  std::erase_if(leniency, [](const Option& option) { return option.name == "--ties"; });
  return {"identify",
          "Say which policy your program is, or which one made a log",
          "identify -- python3 my_policy.py",
          {{trace, {"--save", "STEM", "Write a policy that is not in the catalogue as STEM.json"}},
           domain_options(),
           {rewards_option(),
            {"--features", "N|LOW..HIGH", "The program takes so many features"},
            batch_option(),
            delay_option()},
           leniency,
           {environment_option(Option::Times::at_most_once)},
           log_options(),
           trace_reading_options(),
           {max_rounds_option(), threads_option(), timeout_option(), host_option(), seed_option(),
            false_alarm_option(), junit_option()}},
          run_identify,
          true};
}

}  // namespace banditcheck
