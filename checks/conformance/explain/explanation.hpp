#pragma once

#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/numeric/interval.hpp>

namespace banditcheck {

/// The values of one number of a definition that the moves allow, if all else is as defined. An end
/// is 0 or infinite where none was found.
struct NumberRange {
  std::string name;
  Interval values;
};

/// Something else that explains every move.
struct Explanation {
  enum class Kind : std::uint8_t {
    /// A policy whose name a user can type.
    policy,
    /// Such a policy, with a bug on top.
    policy_with_bug,
    /// A mutant of the definition, named for the formula that changed.
    mutant,
    /// The definition, under another tie rule or at the usual tolerance.
    itself
  };

  Mutant behaviour;
  Kind kind = Kind::policy;
  /// If one of its numbers was fitted.
  std::optional<NumberRange> fit = {};

  [[nodiscard]] const std::string& name() const { return behaviour.policy->name; }
};

/// The best come first.
using Diagnosis = std::vector<Explanation>;

}  // namespace banditcheck
