#include <banditcheck/checks/conformance/explain/chance_diagnosis.hpp>

#include <banditcheck/checks/conformance/explain/candidates.hpp>
#include <banditcheck/checks/conformance/explain/roundest.hpp>
#include <banditcheck/checks/conformance/mutants/written_numbers.hpp>
#include <banditcheck/checks/text/numbers.hpp>

namespace banditcheck {
namespace {

constexpr std::size_t most_explanations = 3;

/// Returns false if `is_enough` stopped it, or a move was wrong by itself.
bool judge_runs(const std::vector<Episode>& runs, BettingJudge& judge, const Terms& terms,
                const std::function<bool()>& is_enough) {
  for (std::size_t run = 0; run < runs.size(); ++run) {
    terms.require_time();
    judge.open(run, runs[run].setup);
    for (const Round& round : runs[run].rounds) {
      if (!judge.judge(run, round) || is_enough()) return false;
    }
    judge.close(run);
  }
  return true;
}

bool withstands(const Mutant& suspect, std::span<const Mutant> others, std::vector<Episode> runs,
                Terms terms) {
  if (suspect.slip == Slip::no_reset) return false;
  // A wrong explanation misleads more than a missing one.
  terms.alpha = std::max(terms.alpha, 0.01);
  terms.policy = suspect.policy;
  terms.leniency = {std::max(terms.leniency.tolerance, Leniency().tolerance), false,
                    terms.leniency.warm_start};
  for (Episode& run : runs) run.setup = suspect.start(run.setup).setup();
  BettingJudge judge(terms, {}, {suspect.policy, 0}, others, suspect.slip);
  try {
    return judge_runs(runs, judge, terms, [&judge] { return judge.deviates(); }) &&
           judge.progress().judged_rounds > judge.progress().close_rounds;
  } catch (const std::invalid_argument&) {
    return false;  // One of its formulas has no value.
  }
}

std::vector<Mutant> best_backed(const RivalBets& rivals) {
  constexpr std::size_t most_suspects = 8;
  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t mutant = 0; mutant < rivals.mutants().size(); ++mutant) {
    const double wealth = rivals.wealth_on(mutant);
    if (wealth > 0.01 && !rivals.is_excluded(mutant)) ranking.emplace_back(-wealth, mutant);
  }
  std::ranges::sort(ranking);
  std::vector<Mutant> suspects;
  for (std::size_t i = 0; i < std::min(most_suspects, ranking.size()); ++i)
    suspects.push_back(rivals.mutants()[ranking[i].second]);
  return suspects;
}

Diagnosis with_other_numbers(const std::vector<NumberRange>& ranges, const CompiledPolicy& policy) {
  Diagnosis candidates;
  for (const WrittenNumber& number : numbers_in(policy.definition)) {
    const auto range = std::ranges::find(ranges, number.name, &NumberRange::name);
    if (!number.is_option() || range == ranges.end() || range->values.contains(number.value))
      continue;
    // The ends were only just rejected, so a value near one would fit badly.
    const auto [low, high] = range->values;
    const double quarter = std::isinf(high) ? low : (high - low) / 4;
    const std::string value = exact_text(roundest_in({low + quarter, high - quarter}));
    candidates.push_back({.behaviour = {with_option(policy, number.name, value)}, .fit = *range});
  }
  return candidates;
}

/// A wrong formula and a slip in drawing may both be there.
Diagnosis with_each_slip(const std::vector<Mutant>& suspects, std::span<const Mutant> mutants) {
  const auto formula = std::ranges::find(suspects, Slip::none, &Mutant::slip);
  Diagnosis candidates;
  for (const Mutant& slip : mutants) {
    if (formula != suspects.end() && slip.slip >= Slip::last_action_left_out)
      candidates.push_back(
          {{formula->policy, slip.bug, slip.slip}, Explanation::Kind::policy_with_bug});
  }
  return candidates;
}

}  // namespace

Diagnosis diagnose_chances(const BettingJudge& judge, const std::vector<NumberRange>& ranges,
                           const std::vector<Episode>& runs, const Terms& terms) {
  const std::vector<Mutant> suspects = best_backed(judge.rivals());
  Diagnosis diagnosis;
  const auto offer = [&](const Diagnosis& candidates, std::size_t most) {
    for (const Explanation& candidate : candidates) {
      if (diagnosis.size() < most && withstands(candidate.behaviour, suspects, runs, terms))
        diagnosis.push_back(candidate);
    }
  };
  for (const Mutant& suspect : suspects)
    offer({{suspect, Explanation::Kind::mutant}}, most_explanations);
  offer(with_other_numbers(ranges, *terms.policy), diagnosis.size() + 1);
  if (diagnosis.empty())
    offer(with_each_slip(suspects, judge.rivals().mutants()), most_explanations);
  const bool has_contexts =
      std::ranges::any_of(runs, [](const Episode& run) { return run.setup.contexts > 1; });
  if (diagnosis.empty())
    offer(catalogue_candidates(*terms.policy, has_contexts), most_explanations);
  return diagnosis;
}

Strings patterns_in(const std::vector<Episode>& runs, const Terms& terms, const Naming& naming) {
  constexpr double overwhelming_wealth = 1e100;
  BettingJudge judge(terms, naming, {terms.policy, 0}, {});
  judge_runs(runs, judge, terms, [&judge] { return judge.wealth() > overwhelming_wealth; });
  return judge.findings();
}

}  // namespace banditcheck
