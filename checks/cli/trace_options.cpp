#include <banditcheck/checks/cli/trace_options.hpp>

#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/logs/column_roles.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>

namespace banditcheck {
namespace {

ColumnNames read_column_names(const Arguments& arguments) {
  ColumnNames columns;
  for (const std::string& text : arguments.all("--column")) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) refuse("--column: expected ROLE=NAME, found {}", quote(text));
    const std::string role = lower_case(trim(text.substr(0, equals)));
    const std::string name(trim(text.substr(equals + 1)));
    std::string& names = columns[role];
    const bool adds = takes_several_columns(role) && !names.empty() && !name.empty();
    names = adds ? join({names, name}, ",") : name;
  }
  require_known_roles(columns);
  return columns;
}

void add_bin_cuts(const std::string& text, std::map<std::string, Row>& bins) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos)
    refuse("expected a column and where to cut it, as in age=30,50; found {}", quote(text));
  Row& cuts = bins[std::string(trim(text.substr(0, equals)))];
  for (const std::string& piece : split(text.substr(equals + 1), ',')) {
    const Rational cut = parse_rational(piece);
    if (!cuts.empty() && cut <= cuts.back()) refuse("the cuts must rise, and {} does not", piece);
    cuts.push_back(cut);
  }
}

}  // namespace

Option trace_option() {
  return input_option("trace", "A log: CSV, JSON Lines or Vowpal Wabbit's, plain or gzip",
                      Option::Times::once);
}

std::vector<Option> log_options() {
  return {{"--column", "ROLE=NAME",
           "The column (name, path or place from 1) of action, reward, cost, context, time, t, "
           "run, propensity, learned or features",
           Option::Times::any},
          {"--bin", "NAME=CUTS", "Cut a numeric column into ranges, as in age=30,50",
           Option::Times::any}};
}

LogOptions read_log_options(const Arguments& arguments) {
  LogOptions options{read_column_names(arguments)};
  for (const std::string& text : arguments.all("--bin"))
    at_place("--bin", [&] { add_bin_cuts(text, options.bins); });
  return options;
}

}  // namespace banditcheck
