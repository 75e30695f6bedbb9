#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/cli/trace_options.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

Option trace_option() {
  return input_option("trace", "A CSV file with the columns action, reward and perhaps context",
                      Option::Times::once);
}

Option column_option() {
  return {"--column", "ROLE=NAME",
          "The name, or the place from 1, of action, reward, context, t, run or propensity",
          Option::Times::any};
}

std::map<std::string, std::string> read_columns(const Arguments& arguments) {
  std::map<std::string, std::string> columns;
  for (const std::string& text : arguments.all("--column")) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) refuse("--column: expected ROLE=NAME, found {}", quote(text));
    const std::string role = lower_case(trim(text.substr(0, equals)));
    const std::string name(trim(text.substr(equals + 1)));
    std::string& names = columns[role];
    names =
        role == "run" && !names.empty() && !name.empty() ? fmt::format("{},{}", names, name) : name;
  }
  return columns;
}

}  // namespace banditcheck
