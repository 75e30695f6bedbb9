#pragma once

#include <banditcheck/checks/conformance/judging/judge.hpp>
#include <banditcheck/checks/formats/environment_file.hpp>

namespace banditcheck {

/// A move that the definition does not allow.
struct Deviation {
  /// From 1.
  Count round;
  Action played;
  std::vector<Action> allowed;
  /// The rule in force, the tallies and the indices, for people.
  std::string explanation;
};

/// Call when the judge has just refused `played`.
Deviation explain_deviation(const Judge& judge, Action played, const Labels& actions = {},
                            const Labels& contexts = {});

}  // namespace banditcheck
