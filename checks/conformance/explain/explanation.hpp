#pragma once

#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>
#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

/// The values of one number of a definition that the moves allow, if all else is as defined. An end
/// is 0 or infinite where none was found.
struct NumberRange {
  std::string name;
  Interval values;
};

/// What a judge must be told, beyond what it was, for an explanation to hold. 0 stands for nothing.
struct Concessions {
  Count batch = 0;
  Count warm_start = 0;
  Rational tolerance = 0;

  /// As on a command line.
  [[nodiscard]] Strings flags() const;
};

/// Something that explains every move.
struct Explanation {
  enum class Kind : std::uint8_t {
    /// A policy whose name a user can type.
    policy,
    /// Such a policy, with a mistake on top.
    policy_with_bug,
    /// A mutant of the definition, named for the formula that changed.
    mutant,
    /// The definition, under another tie rule or at the usual tolerance.
    itself,
    /// A known bug that an experiment showed, and that is in no formula.
    symptom
  };

  Mutant behaviour;
  Kind kind = Kind::policy;
  /// The policy without the mistake.
  PolicyFile base = behaviour.policy;
  /// The formulas that the mistake changed, if it did no more than that.
  std::string change = {};
  /// The numbers that were changed come first.
  std::vector<NumberRange> fits = {};
  Concessions concessions = {};
  /// In a formula, beside a slip in drawing.
  std::optional<KnownBug> second_bug = {};
  /// Known bugs that come to the same thing.
  std::vector<KnownBug> synonyms = {};
  /// How many things differ from the definition, or from a policy as the catalogue has it.
  int steps = 0;

  [[nodiscard]] const std::string& name() const { return behaviour.policy->name; }
  /// Equal for those that make the same moves by the same formulas.
  [[nodiscard]] std::string key() const;
  /// Whether a policy file can say all of it.
  [[nodiscard]] bool suits_a_file() const;
  /// Those on which it is judged. The program is shown the features that it was before.
  [[nodiscard]] Terms under(const Terms& terms) const;
};

/// The best come first.
using Diagnosis = std::vector<Explanation>;

using Episodes = std::vector<Episode>;

/// What is to be explained, and by what.
struct DiagnosisRequest {
  const Terms& terms;
  bool has_contexts;
  /// Numbers are fitted, and mutants tried, only for moves that deviate.
  bool deviates;
  /// If not, the terms' policy only stands in for one, and no other is favoured.
  bool has_definition = true;
  /// Whether only those policies will do that take the very features that were shown.
  bool needs_features = false;
  bool tries_mistakes = true;
  bool can_steer = true;
  /// How far a log's format may have rounded the stated chances.
  double chance_rounding = 0;
};

}  // namespace banditcheck
