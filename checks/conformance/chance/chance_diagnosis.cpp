#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/chance/chance_diagnosis.hpp>

namespace banditcheck {
namespace {

bool withstands(const ChancePolicy& suspect, std::span<const ChancePolicy> others,
                const std::vector<Episode>& runs, Referee referee) {
  // A wrong explanation misleads more than a missing one.
  referee.alpha = std::max(referee.alpha, 0.01);
  ChanceJudge judge(suspect, others, referee);
  try {
    for (std::size_t run = 0; run < runs.size(); ++run) {
      if (referee.deadline.passed()) throw OutOfTime();
      judge.open(run, runs[run].setup);
      for (const Round& round : runs[run].rounds) {
        judge.judge(run, round);
        if (judge.deviates()) return false;
      }
      judge.close(run);
    }
  } catch (const std::invalid_argument&) {
    return false;  // One of its formulas has no value.
  }
  return judge.progress().judged_rounds > judge.progress().close_rounds;
}

}  // namespace

Diagnosis diagnose_chances(const ChanceJudge& judge, std::span<const ChancePolicy> mutants,
                           const std::vector<Episode>& runs, const Referee& referee) {
  constexpr std::size_t most_suspects = 8;
  constexpr std::size_t most_explanations = 3;
  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t mutant = 0; mutant < mutants.size(); ++mutant) {
    const double wealth = judge.rivals().wealth_on(mutant);
    if (wealth > 0.01 && !judge.rivals().is_excluded(mutant)) ranking.emplace_back(-wealth, mutant);
  }
  std::ranges::sort(ranking);
  std::vector<ChancePolicy> suspects;
  for (std::size_t i = 0; i < std::min(most_suspects, ranking.size()); ++i)
    suspects.push_back(mutants[ranking[i].second]);

  Diagnosis diagnosis;
  for (const ChancePolicy& suspect : suspects) {
    if (diagnosis.size() < most_explanations && withstands(suspect, suspects, runs, referee))
      diagnosis.push_back({suspect.formulas.policy, suspect.formulas.bug});
  }
  if (!diagnosis.empty()) return diagnosis;

  // A wrong formula and a slip in drawing may both be there.
  const auto formula = std::ranges::find_if(
      suspects, [](const ChancePolicy& suspect) { return suspect.slip == DrawingSlip::none; });
  for (const ChancePolicy& slip : mutants) {
    if (formula == suspects.end() || slip.slip == DrawingSlip::none) continue;
    if (withstands({formula->formulas, slip.slip}, suspects, runs, referee))
      diagnosis.push_back(
          {.policy = formula->formulas.policy, .bug = slip.formulas.bug, .bug_is_added = true});
  }
  return diagnosis;
}

Strings patterns_in(const std::vector<Episode>& runs, const Referee& referee,
                    const Labels& actions) {
  constexpr double overwhelming_wealth = 1e100;
  ChanceJudge judge({{referee.policy.file()}}, {}, referee, actions);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    if (referee.deadline.passed()) throw OutOfTime();
    judge.open(run, runs[run].setup);
    for (const Round& round : runs[run].rounds) {
      judge.judge(run, round);
      if (judge.deviation() || judge.wealth() > overwhelming_wealth) return judge.findings();
    }
    judge.close(run);
  }
  return judge.findings();
}

}  // namespace banditcheck
