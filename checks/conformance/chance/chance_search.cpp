#include <banditcheck/checks/conformance/chance/chance_search.hpp>
#include <banditcheck/checks/conformance/chance/lead_search.hpp>

namespace banditcheck {

void ChanceSearch::play(const ChanceTrial& trial) {
  if (judge_.deviates()) return;
  const auto actions = static_cast<Count>(trial.setup.actions);
  const Count rounds = actions == 1 ? 200 : std::clamp<Count>(16'000 / actions, 200, 2000);
  const double before = std::max(1.0, judge_.wealth());
  player_.play(trial, rounds, &judge_);
  work_ += std::max(rounds, trial.length) * actions;
  gains_.emplace_back(judge_.deviation() ? std::numeric_limits<double>::infinity()
                                         : std::log(std::max(1.0, judge_.wealth()) / before),
                      trial);
}

std::vector<ChanceSearch::Quarry> ChanceSearch::find_quarries() {
  std::vector<std::size_t> numbers;
  std::vector<ChancePolicy> survivors;
  for (std::size_t mutant = 0; mutant < mutants_.mutants.size(); ++mutant) {
    if (judge_.rivals().is_excluded(mutant)) continue;
    numbers.push_back(mutant);
    survivors.push_back(mutants_.mutants[mutant]);
  }
  const auto leads = find_leads(survivors, referee_, domain_);
  std::vector<Quarry> quarries;
  for (std::size_t i = 0; i < survivors.size(); ++i) {
    const std::size_t before = quarries.size();
    for (const TieRule rule : tie_rules) {
      const Lead& lead = leads[i].at(static_cast<std::size_t>(rule));
      if (survivors[i].must_be_excluded || lead.divergence >= negligible_divergence)
        quarries.push_back({numbers[i], rule, lead.trial});
    }
    if (quarries.size() == before) judge_.rivals().retire(numbers[i]);
  }
  return quarries;
}

void ChanceSearch::hunt(std::vector<Quarry>& quarries) {
  constexpr Count most_rounds = 700'000;
  constexpr Count most_work = 12'000'000;
  for (std::size_t turn = 0;; ++turn) {
    std::erase_if(quarries, [this](const Quarry& quarry) {
      return judge_.rivals().is_excluded(quarry.mutant, quarry.rule);
    });
    if (quarries.empty() || !referee_.steers || judge_.deviates() ||
        judge_.progress().rounds >= most_rounds || work_ >= most_work)
      return;
    play(quarries[turn % quarries.size()].trial);
  }
}

MutantTally ChanceSearch::tally(const std::vector<Quarry>& quarries) const {
  MutantTally tally{.derived = std::ssize(mutants_.mutants) + mutants_.only_in_strictness,
                    .set_aside_by_rule = mutants_.only_in_strictness};
  for (std::size_t mutant = 0; mutant < mutants_.mutants.size(); ++mutant) {
    const auto is_excluded = [&](TieRule rule) {
      return judge_.rivals().is_excluded(mutant, rule);
    };
    if (std::ranges::count(quarries, mutant, &Quarry::mutant) > 0) {
      tally.survivors.push_back(mutants_.mutants[mutant].formulas.description());
    } else {
      ++(std::ranges::any_of(tie_rules, is_excluded) ? tally.excluded : tally.set_aside_by_search);
    }
  }
  return tally;
}

std::optional<MutantTally> ChanceSearch::run() {
  for (const ChanceTrial& trial :
       TrialPlanner(*referee_.policy.file(), domain_, referee_.leniency.warm_start,
                    Random(referee_.seed, 13))
           .script())
    play(trial);
  if (judge_.deviates()) return {};
  std::vector<Quarry> quarries = find_quarries();
  hunt(quarries);
  // A lead that is still growing deserves the chance to become a verdict.
  for (int tries = 0; tries < 30 && judge_.wealth() > 10; ++tries) play(most_telling(1).front());
  if (judge_.deviates()) return {};
  return tally(quarries);
}

std::vector<ChanceTrial> ChanceSearch::most_telling(std::size_t count) const {
  std::vector<std::pair<double, std::size_t>> ranking;
  ranking.reserve(gains_.size());
  for (std::size_t i = 0; i < gains_.size(); ++i) ranking.emplace_back(-gains_[i].first, i);
  std::ranges::sort(ranking);
  std::vector<ChanceTrial> trials;
  for (std::size_t i = 0; i < std::min(count, ranking.size()); ++i)
    trials.push_back(gains_[ranking[i].second].second);
  return trials;
}

}  // namespace banditcheck
