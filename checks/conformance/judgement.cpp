#include <banditcheck/checks/conformance/explain/fresh_bets.hpp>
#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/conformance/search/round_cap.hpp>

#include <banditcheck/checks/conformance/explain/number_ranges.hpp>

#include <fmt/format.h>

namespace banditcheck {

std::string Judgement::verdict() const {
  if (standing == Standing::holds) return "conforms";
  return standing == Standing::fails ? "deviates" : "incomplete";
}

void Judgement::leave_undecided(std::string cause) {
  standing = std::max(standing, Standing::undecided);
  notes.push_back(std::move(cause));
}

void Judgement::study(const std::function<void()>& work) {
  try {
    work();
    was_diagnosed = true;
  } catch (const AgentFailure& failure) {
    notes.push_back(fmt::format("While its moves were studied further: {}", failure.what()));
  } catch (const OutOfRounds&) {
    notes.emplace_back(
        "--max-rounds ended the further study of its moves, so no explanation is confirmed.");
  } catch (const OutOfTime&) {
    notes.emplace_back("The time limit ended the further study of its moves.");
  }
}

Judgement judgement_of(const Judge& judge, const Terms& terms) {
  const Judge::Progress& progress = judge.progress();
  Judgement judgement{.policy = terms.policy,
                      .leniency = terms.leniency,
                      .runs = progress.runs,
                      .rounds = progress.rounds,
                      .judged_rounds = progress.judged_rounds,
                      .close_rounds = progress.close_rounds,
                      .branches = judge.coverage().lists(),
                      .open_ties = progress.open_ties,
                      .deviation = judge.deviation()};
  const auto* const bettor = dynamic_cast<const BettingJudge*>(&judge);
  if (bettor != nullptr)
    judgement.bets = {terms.alpha, bettor->wealth(),
                      judge.deviates() ? bettor->findings() : Strings()};
  if (progress.has_drowned && !judge.deviates())
    judgement.notes.emplace_back(
        "In some rounds every index was smaller than the tolerance. A smaller --tolerance would "
        "judge those too.");
  if (judge.deviates()) {
    judgement.standing = Standing::fails;
  } else if (progress.close_rounds > progress.judged_rounds) {
    judgement.leave_undecided("Most rounds could not be judged.");
  } else if (progress.judged_rounds == 0) {
    judgement.leave_undecided(
        "The warm start covers every round, so nothing was judged. Try a shorter --warm-start, or "
        "longer runs.");
  }
  return judgement;
}

void require_whole_runs(const Judge& judge, Judgement& judgement) {
  if (judge.deviates()) return;
  if (const std::string_view why = judge.progress().why_lost; !why.empty())
    judgement.leave_undecided(fmt::format(
        "The end of a run was not judged, since {}. Shorter runs can be judged whole.", why));
  // A round or two of each run may fall on the border of two phases.
  if (judgement.standing == Standing::holds &&
      judgement.close_rounds > 2 * judgement.runs + judgement.judged_rounds / 100)
    judgement.leave_undecided("Too many rounds could not be judged.");
  const auto* const bettor = dynamic_cast<const BettingJudge*>(&judge);
  if (bettor == nullptr || bettor->rivals().mutants().empty()) return;
  MutantTally tally;
  for (std::size_t mutant = 0; mutant < bettor->rivals().mutants().size(); ++mutant) {
    const Mutant& one = bettor->rivals().mutants()[mutant];
    const bool is_excluded = bettor->rivals().is_excluded(mutant);
    tally.add(one, !is_excluded && !one.differs_only_at_ties, is_excluded);
  }
  judgement.mutants = std::move(tally);
  require_an_excluded_mutant(judgement);
}

void require_an_excluded_mutant(Judgement& judgement) {
  if (judgement.bets && judgement.standing == Standing::holds && judgement.mutants &&
      judgement.mutants->excluded == 0)
    judgement.leave_undecided(
        "These moves exclude no mutant, so they show nothing. More rounds, or more actions, are "
        "needed.");
}

void explain_bets(const Judge& judge, const std::vector<Episode>& runs, const Terms& terms,
                  Judgement& judgement) {
  if (!judgement.bets) return;
  BetReport& bets = *judgement.bets;
  bets.ranges = find_ranges(runs, terms);
  if (!judge.deviates() || judge.deviation()) return;
  if (const Strings findings = patterns_in(runs, terms, judge.naming()); !findings.empty())
    bets.findings = findings;
}

}  // namespace banditcheck
