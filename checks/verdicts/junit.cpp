#include <banditcheck/checks/text/markup.hpp>
#include <banditcheck/checks/verdicts/junit.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {

std::string junit_report(std::string_view suite, const std::vector<JunitCase>& cases) {
  const auto count = [&cases](Standing standing) {
    return std::ranges::count(cases, standing, &JunitCase::standing);
  };
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n",
      escape_markup(suite), cases.size(), count(Standing::fails), count(Standing::undecided));
  for (const auto& [name, standing, message, details] : cases) {
    xml += fmt::format("    <testcase classname=\"{}\" name=\"{}\">\n", escape_markup(suite),
                       escape_markup(name));
    if (standing == Standing::holds) {
      xml += fmt::format("      <system-out>{}</system-out>\n", escape_markup(details));
    } else {
      xml += fmt::format("      <{0} message=\"{1}\">{2}</{0}>\n",
                         standing == Standing::fails ? "failure" : "error", escape_markup(message),
                         escape_markup(details));
    }
    xml += "    </testcase>\n";
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace banditcheck
