#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace banditcheck {

/// How a check ended, in rising order of precedence.
enum class Standing : std::uint8_t { holds, undecided, fails };

struct JunitCase {
  std::string name;
  Standing standing;
  std::string message;
  std::string details;
};

/// A JUnit XML report. An undecided case is an `<error>`, so that CI never shows it as a pass.
std::string junit_report(std::string_view suite, const std::vector<JunitCase>& cases);

}  // namespace banditcheck
