#include <fmt/core.h>
#include <banditcheck/checks/conformance/chance/chance_diagnosis.hpp>
#include <banditcheck/checks/conformance/chance_judgement.hpp>

namespace banditcheck {
namespace {

MutantTally tally_of_log(const ChanceJudge& judge, const ChanceMutants& all) {
  MutantTally tally{.derived = std::ssize(all.mutants) + all.only_in_strictness,
                    .set_aside_by_rule = all.only_in_strictness};
  for (std::size_t mutant = 0; mutant < all.mutants.size(); ++mutant) {
    if (judge.rivals().is_excluded(mutant)) {
      ++tally.excluded;
    } else {
      tally.survivors.push_back(all.mutants[mutant].formulas.description());
    }
  }
  return tally;
}

}  // namespace

ChanceMutants mutants_for(const Referee& referee) {
  return derive_chance_mutants(referee.policy.file(), referee.leniency.tolerance > 0);
}

Judgement judgement_of(const ChanceJudge& judge, const ChanceMutants& mutants,
                       const Referee& referee, std::optional<MutantTally> tally) {
  const ChanceJudge::Progress& progress = judge.progress();
  Judgement judgement{.policy = referee.policy,
                      .leniency = referee.leniency,
                      .runs = progress.runs,
                      .rounds = progress.rounds,
                      .judged_rounds = progress.judged_rounds,
                      .branches = {judge.coverage().names(true), judge.coverage().names(false), {}},
                      .deviation = judge.deviation()};
  judgement.bets = {
      .alpha = referee.alpha, .wealth = judge.wealth(), .close_rounds = progress.close_rounds};
  if (judge.deviates()) {
    judgement.standing = Standing::fails;
    judgement.bets->findings = judge.findings();
    return judgement;
  }
  if (!mutants.mutants.empty())
    judgement.mutants = tally ? std::move(*tally) : tally_of_log(judge, mutants);
  if (progress.close_rounds > progress.judged_rounds) {
    judgement.leave_undecided(
        "Most rounds came with or after a close decision, and were not judged.");
  } else if (progress.judged_rounds == 0) {
    judgement.require_judged_rounds();
  } else if (judgement.mutants && judgement.mutants->excluded == 0) {
    judgement.leave_undecided(
        "These moves exclude no mutant, so they show nothing. More rounds, or more actions, are "
        "needed.");
  }
  return judgement;
}

void explain_chances(const ChanceJudge& judge, const ChanceMutants& mutants,
                     const std::vector<Episode>& runs, const Referee& referee,
                     Judgement& judgement) {
  if (judge.deviates())
    judgement.diagnosis = diagnose_chances(judge, mutants.mutants, runs, referee);
  if (!judgement.bets) return;
  if (judge.deviates() && !judge.deviation()) {
    const Strings findings = patterns_in(runs, referee, judge.action_labels());
    if (!findings.empty()) judgement.bets->findings = findings;
  }
  judgement.bets->ranges = find_ranges(runs, referee);
}

}  // namespace banditcheck
