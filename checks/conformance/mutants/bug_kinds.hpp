#pragma once

#include <banditcheck/checks/conformance/mutants/flaws.hpp>
#include <banditcheck/checks/policies/definition.hpp>

namespace banditcheck {

/// A definition with a kind of bug that bandit code really has.
struct BuggyDefinition {
  Definition definition;
  /// Of its flaws, only those that no formula can express are set.
  KnownBug bug;
};

/// Every kind that could apply. Some change nothing, or do not compile.
std::vector<BuggyDefinition> with_each_bug_kind(const Definition& definition);

}  // namespace banditcheck
