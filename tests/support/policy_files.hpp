#pragma once

#include <banditcheck/checks/policies/catalogue.hpp>

namespace banditcheck {

inline PolicyFile file_with(const std::string& text) { return parse_policy_file("test", text); }

/// Plays each action once, and then the highest index.
inline PolicyFile index_file(const std::string& index) {
  return file_with(R"({"phases": [{"play": "n < 1"}, {"maximise": ")" + index + "\"}]}");
}

}  // namespace banditcheck
