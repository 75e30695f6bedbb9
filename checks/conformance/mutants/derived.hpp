#pragma once

#include <banditcheck/checks/conformance/mutants/flaws.hpp>
#include <banditcheck/checks/policies/float_run.hpp>

namespace banditcheck {

/// A policy file with one mistake.
struct DerivedMutant {
  /// Its name is the formula that changed, or else the bug's description.
  PolicyFile policy;
  std::optional<KnownBug> bug = {};

  [[nodiscard]] std::string description() const { return bug ? bug->description : policy->name; }
  [[nodiscard]] FloatRun start(RunSetup setup) const;
};

struct DerivedMutants {
  std::vector<DerivedMutant> mutants;
  /// Those left out because they differ only where a comparison of fractions is an exact tie, which
  /// any tolerance allows to go either way.
  Count only_in_strictness = 0;
};

/// The mistakes that could be made in writing this policy, each once. Throws
/// `std::invalid_argument` if the policy is too large for that.
DerivedMutants derive_mutants(const PolicyFile& policy, bool has_tolerance);

}  // namespace banditcheck
