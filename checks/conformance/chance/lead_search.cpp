#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/agents/file_agent.hpp>
#include <banditcheck/checks/conformance/chance/duel.hpp>
#include <banditcheck/checks/conformance/chance/lead_search.hpp>
#include <banditcheck/checks/system/parallel.hpp>
#include <numeric>
#include <set>
#include <utility>

namespace banditcheck {
namespace {

/// Measures how far some mutants are from the definition, on average over a trial's rounds.
class DivergenceMeter {
 public:
  DivergenceMeter(std::span<const ChancePolicy> mutants, const Referee& referee,
                  const Random& random)
      : mutants_(mutants),
        referee_(referee),
        random_(random),
        finder_(referee.leniency, Random(random_.bits())),
        differences_(mutants.size() * tie_rules.size()),
        sums_(differences_.size()) {}

  /// By mutant and tie rule, from about so many of the rounds.
  std::vector<double> measure(const ChanceTrial& trial, Count looks) {
    const Count judged = trial.length - referee_.leniency.warm_start;
    while (judged > 0 && looks_ < looks) play(trial, std::max<Count>(1, judged / looks));
    for (double& sum : sums_) sum /= static_cast<double>(std::max<Count>(1, looks_));
    return sums_;
  }

 private:
  /// Of the two laws: by action, their difference and their sum.
  using Differences = std::vector<std::pair<double, double>>;

  void play(ChanceTrial trial, Count stride) {
    if (referee_.deadline.passed()) throw OutOfTime();
    trial.setup.seed = static_cast<std::uint32_t>(random_.bits());
    FileAgent player(referee_.policy.file());
    player.start(trial.setup);
    std::vector<ChanceRun> runs;
    runs.emplace_back(ChancePolicy{{referee_.policy.file()}}, trial.setup);
    for (const ChancePolicy& mutant : mutants_) runs.emplace_back(mutant, trial.setup);
    for (Count round = 0; round < trial.length; ++round) {
      const auto [action, context, reward] = trial.respond(player.choose(), round, random_);
      for (ChanceRun& policy : runs) policy.run.advance();
      const Count judged = round - referee_.leniency.warm_start;
      if (judged >= 0 && judged % stride == stride / 2) look(runs);
      for (ChanceRun& policy : runs) policy.run.record(action, context, reward);
      player.observe(action, context, reward);
    }
  }

  /// The square of a noisy difference would be too large, so two independent ones are multiplied.
  void look(std::vector<ChanceRun>& runs) {
    ++looks_;
    for (const bool is_second : {false, true}) {
      finder_.forecast(runs.front(), 48);
      duel_.set_definition(runs.front());
      for (std::size_t team = 0; team < sums_.size(); ++team) {
        ChanceRun& rival = runs[1 + team / tie_rules.size()];
        if (team % tie_rules.size() == 0) finder_.forecast_rival(rival);
        duel_.set_rival(rival, tie_rules.at(team % tie_rules.size()));
        compare(team, is_second);
      }
    }
  }

  void compare(std::size_t team, bool is_second) {
    const ByAction& one = duel_.definition_chances();
    const ByAction& other = duel_.rival_chances();
    differences_[team].resize(one.size());
    for (Action action = 0; action < one.size(); ++action) {
      const std::pair now{one[action] - other[action], one[action] + other[action]};
      const auto before = std::exchange(differences_[team][action], now);
      if (is_second && now.second > 0)
        sums_[team] += 2 * now.first * before.first / (now.second + before.second);
    }
  }

  std::span<const ChancePolicy> mutants_;
  const Referee& referee_;
  Random random_;
  LawFinder finder_;
  Duel duel_;
  std::vector<Differences> differences_;
  std::vector<double> sums_;
  Count looks_ = 0;
};

/// `screened` is by trial, then mutant and tie rule.
std::set<std::size_t> most_promising(const std::vector<std::vector<double>>& screened,
                                     std::size_t mutant) {
  constexpr std::size_t finalists = 3;
  std::set<std::size_t> chosen;
  std::vector<std::size_t> order(screened.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  for (std::size_t team = mutant * tie_rules.size(); team < (mutant + 1) * tie_rules.size();
       ++team) {
    std::ranges::sort(order, {},
                      [&](std::size_t trial) { return std::pair{-screened[trial][team], trial}; });
    for (std::size_t i = 0; i < finalists; ++i) {
      if (i == 0 || screened[order[i]][team] > 0) chosen.insert(order[i]);
    }
  }
  return chosen;
}

}  // namespace

std::vector<std::array<Lead, tie_rules.size()>> find_leads(std::span<const ChancePolicy> mutants,
                                                           const Referee& referee,
                                                           const Domain& domain) {
  if (mutants.empty()) return {};
  TrialPlanner planner(*referee.policy.file(), domain, referee.leniency.warm_start,
                       Random(referee.seed, 8));
  // Fewer where every trial is large.
  std::vector<ChanceTrial> trials(
      static_cast<std::size_t>(std::clamp<Count>(2000 / domain.actions.low, 10, 200)));
  for (ChanceTrial& trial : trials) trial = planner.at_random();

  std::atomic<bool> stop = false;
  std::vector<std::vector<double>> screened(trials.size());
  for_each_in_parallel(
      std::ssize(trials), referee.threads, stop, [&](Count item, unsigned /*worker*/) {
        const auto number = static_cast<std::size_t>(item);
        screened[number] = DivergenceMeter(mutants, referee, Random(referee.seed, 9, number))
                               .measure(trials[number], 60);
      });

  // The best of many rough figures flatters, so the best few are measured afresh.
  std::vector<std::array<Lead, tie_rules.size()>> leads(mutants.size());
  for_each_in_parallel(
      std::ssize(mutants), referee.threads, stop, [&](Count item, unsigned /*worker*/) {
        const auto mutant = static_cast<std::size_t>(item);
        for (const std::size_t number : most_promising(screened, mutant)) {
          const std::vector<double> divergences =
              DivergenceMeter(mutants.subspan(mutant, 1), referee, Random(referee.seed, 10, number))
                  .measure(trials[number], 1500);
          for (std::size_t rule = 0; rule < tie_rules.size(); ++rule) {
            if (Lead& lead = leads[mutant][rule];
                lead.trial.setup.actions == 0 || divergences[rule] > lead.divergence)
              lead = {trials[number], divergences[rule]};
          }
        }
      });
  return leads;
}

}  // namespace banditcheck
