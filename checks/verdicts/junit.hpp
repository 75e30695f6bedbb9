#pragma once

#include <banditcheck/checks/verdicts/standing.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace banditcheck {

struct JunitCase {
  std::string name;
  Standing standing;
  std::string message;
  std::string details;
};

/// A JUnit XML report. An undecided case is an `<error>`, so that CI never shows it as a pass.
std::string junit_report(std::string_view suite, const std::vector<JunitCase>& cases);

}  // namespace banditcheck
