#pragma once

#include <banditcheck/checks/conformance/chance/number_ranges.hpp>
#include <banditcheck/checks/conformance/diagnosis/diagnosis.hpp>
#include <banditcheck/checks/conformance/judging/coverage.hpp>
#include <banditcheck/checks/conformance/judging/deviation.hpp>
#include <banditcheck/checks/conformance/mutants/mutant_pool.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/verdicts/junit.hpp>
#include <functional>

namespace banditcheck {

/// How the bets against a randomised policy went.
struct BetReport {
  double alpha = 0;
  /// From a stake of 1. At 1/alpha the moves deviate.
  double wealth = 0;
  /// Not judged, because correct code might have decided a close comparison otherwise.
  Count close_rounds = 0;
  Strings findings = {};
  std::vector<NumberRange> ranges = {};
};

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
  std::optional<BetReport> bets = {};

  /// "conforms", "incomplete" or "deviates".
  [[nodiscard]] std::string verdict() const;
  /// Makes it `incomplete` if the warm start covered every round.
  void require_judged_rounds();
  /// Makes it `incomplete`, unless it deviates, and says why.
  void leave_undecided(std::string cause);
  /// Does work that explains the verdict, and cannot change it.
  void study(const std::function<void()>& work);
};

std::string describe(const Judgement& judgement);
/// Actions are numbered from `first_index`.
Json::Object to_json(const Judgement& judgement, Count first_index = 0);

}  // namespace banditcheck
