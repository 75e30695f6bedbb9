#pragma once

#include <banditcheck/checks/conformance/diagnosis/diagnosis.hpp>
#include <banditcheck/checks/conformance/judging/coverage.hpp>
#include <banditcheck/checks/conformance/judging/deviation.hpp>
#include <banditcheck/checks/conformance/mutants/mutant_pool.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/verdicts/junit.hpp>

namespace banditcheck {

/// What `conform` or `audit` found.
struct Judgement {
  AnyPolicy policy;
  Leniency leniency = {};
  Standing standing = Standing::holds;
  Count runs = 0;
  Count rounds = 0;
  /// Those past the warm start.
  Count judged_rounds = 0;
  BranchLists branches = {};
  /// Of a policy file.
  std::optional<MutantTally> mutants = {};
  Count open_ties = 0;
  std::optional<Deviation> deviation = {};
  /// How the implementation crashed, hung or talked nonsense.
  std::optional<std::string> breakdown = {};
  Diagnosis diagnosis = {};
  /// Whether explanations were looked for, to the end.
  bool was_diagnosed = false;
  Strings notes = {};

  /// "conforms", "incomplete" or "deviates".
  [[nodiscard]] std::string verdict() const;
  /// Makes it `incomplete` if the warm start covered every round.
  void require_judged_rounds();
};

std::string describe(const Judgement& judgement);
/// Actions are numbered from `first_index`.
Json::Object to_json(const Judgement& judgement, Count first_index = 0);

}  // namespace banditcheck
