#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>
#include <banditcheck/checks/conformance/judge/judge.hpp>
#include <banditcheck/checks/verdicts/standing.hpp>

#include <functional>

namespace banditcheck {

/// How the bets against a randomised policy went.
struct BetReport {
  double alpha = 0;
  /// From a stake of 1. At 1/alpha the moves deviate.
  double wealth = 0;
  Strings findings = {};
  std::vector<NumberRange> ranges = {};
};

/// What a search really gave the program.
struct SizesPlayed {
  /// From the least to the greatest.
  Domain sizes;
  Count longest_run = 0;
  /// The most different ones that one run used.
  Count actions_used = 0;
  Count contexts_used = 0;
  bool has_features = false;
};

/// What `conform` or `audit` found.
struct Judgement {
  PolicyFile policy;
  Leniency leniency = {};
  Standing standing = Standing::holds;
  Count runs = 0;
  Count rounds = 0;
  /// Those past the warm start.
  Count judged_rounds = 0;
  /// Not judged, because correct programs could differ too much in them.
  Count close_rounds = 0;
  BranchLists branches = {};
  /// Of a search.
  std::optional<SizesPlayed> played = {};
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
  /// Makes it `incomplete`, unless it deviates, and says why.
  void leave_undecided(std::string cause);
  /// Does work that explains the verdict, and cannot change it.
  void study(const std::function<void()>& work);
};

/// Told of a deviation before the search for its cause begins.
using Announcer = std::function<void(const Judgement&)>;

/// All that a judge knows by itself. Without a deviation, it is `incomplete` if little was judged.
Judgement judgement_of(const Judge& judge, const Terms& terms);
/// For runs that cannot be played again: `incomplete` if one was given up or over 1% of the rounds
/// were not judged, or if the bets on a randomised policy exclude no mutant.
void require_whole_runs(const Judge& judge, Judgement& judgement);
void require_an_excluded_mutant(Judgement& judgement);
/// For a randomised policy: adds the ranges of the numbers, and what stands out in moves that
/// deviate. Throws `OutOfTime`.
void explain_bets(const Judge& judge, const std::vector<Episode>& runs, const Terms& terms,
                  Judgement& judgement);

}  // namespace banditcheck
