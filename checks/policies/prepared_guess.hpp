#pragma once

#include <banditcheck/checks/policies/guess_groups.hpp>

#include <utility>

namespace banditcheck {

/// A guess in both number types.
struct PreparedGuess {
  PreparedGuess(const PolicySpec& policy, Table table)
      : exact(std::move(table)), groups(policy, exact) {}

  Table exact;
  GuessGroups groups;
};

}  // namespace banditcheck
