#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/text/json.hpp>

namespace banditcheck {

/// The paper's policies are named with fractions, as in `ucb:scale=21/50`. A user would type 0.42.
std::string with_decimals(const std::string& policy);

/// A policy that some code or log may be.
struct Candidate {
  Explanation explanation;
  /// Those that its judge was given beyond the user's own, as words of a command line.
  Strings flags = {};
  /// That judge's.
  std::optional<Judgement> judgement = {};
  /// What to give as `--policy`. Whoever saves a `file` puts its path here.
  std::string policy = with_decimals(explanation.base->name);

  /// Null for a policy of the catalogue, and for a bug that no file can express.
  [[nodiscard]] Json file() const;
  /// The terms under which it is judged, by its name or by the very text of its file.
  [[nodiscard]] Terms terms_from(const Terms& given) const;
};

/// What `identify` found.
struct Identification {
  /// Each has passed its judge. The simplest come first.
  std::vector<Candidate> candidates = {};
  /// Only if there are none.
  std::optional<Candidate> nearest = {};
  /// Mistakes in the first candidate that a log would not have shown.
  Strings look_alikes = {};
  /// How the program crashed, hung or talked nonsense.
  std::optional<std::string> breakdown = {};
  Strings notes = {};

  [[nodiscard]] Standing standing() const {
    if (!candidates.empty()) return Standing::holds;
    return breakdown ? Standing::fails : Standing::undecided;
  }
};

}  // namespace banditcheck
