#include <banditcheck/checks/conformance/search/lead_search.hpp>

#include <banditcheck/checks/conformance/bets/duel.hpp>
#include <banditcheck/checks/conformance/bets/law_finder.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/system/parallel.hpp>

#include <numeric>
#include <ranges>
#include <set>

namespace banditcheck {
namespace {

/// Measures how far some mutants are from the definition, on average over a scenario's rounds.
class DivergenceMeter {
 public:
  DivergenceMeter(std::span<const Mutant> mutants, const Terms& terms, const Random& random,
                  std::size_t draws = 48)
      : mutants_(mutants),
        terms_(terms),
        draws_(draws),
        random_(random),
        finder_(terms.leniency, Random(random_.bits())),
        differences_(mutants.size() * tie_rules.size()),
        sums_(differences_.size()),
        squares_(sums_) {}

  /// Looks at about so many more of the rounds.
  void measure(const Scenario& scenario, Count looks) {
    const Count wanted = looks_ + looks;
    for (Count before = -1; looks_ < wanted && std::exchange(before, looks_) < looks_;)
      follow(rehearse(scenario, terms_, random_.bits()), looks);
  }

  /// About how many values of a rule it has computed.
  [[nodiscard]] Count work() const { return work_; }

  /// By mutant and tie rule.
  [[nodiscard]] std::vector<double> means() const {
    std::vector<double> means = sums_;
    for (double& mean : means) mean /= static_cast<double>(std::max<Count>(1, looks_));
    return means;
  }

  /// Whether the noise of draws may have put one of the mutant's means above negligible.
  [[nodiscard]] bool is_in_doubt(std::size_t mutant) const {
    return std::ranges::any_of(
        std::views::iota(mutant * tie_rules.size(), (mutant + 1) * tie_rules.size()),
        [this](std::size_t team) {
          const double excess = sums_[team] - negligible_divergence * static_cast<double>(looks_);
          return excess > 0 && excess < 2 * std::sqrt(squares_[team]);
        });
  }

 private:
  /// Of the two laws: by action, their difference and their sum.
  using Differences = std::vector<std::pair<double, double>>;

  void follow(const Episode& episode, Count looks) {
    const Count warm_start = terms_.leniency.warm_start;
    work_ += std::ssize(episode.rounds) * static_cast<Count>(40 + 5 * episode.setup.actions);
    const auto stride = static_cast<std::size_t>(
        std::max<Count>(1, (std::ssize(episode.rounds) - warm_start) / looks));
    Ways definition(terms_.policy, episode.setup, std::max(1e-15, terms_.tolerance()));
    std::vector<Rival> rivals;
    for (const Mutant& mutant : mutants_) rivals.emplace_back(mutant, episode.setup);
    for (const Round& round : episode.rounds) {
      definition.show(round.features);
      definition.advance();
      if (definition.is_lost()) return;
      for (Rival& rival : rivals) {
        rival.run.show(round.features);
        rival.run.advance();
      }
      // Looks at even steps could fall in with a period of the policy.
      if (definition.rounds() >= warm_start && random_.below(stride) == 0 &&
          !LawFinder::is_wholly_open(definition))
        look(definition, rivals);
      definition.record(round);
      for (Rival& rival : rivals) rival.run.record(round);
    }
  }

  /// The square of a noisy difference would be too large, so two independent ones are multiplied.
  void look(Ways& definition, std::vector<Rival>& rivals) {
    ++looks_;
    for (const bool is_second : {false, true}) {
      finder_.forecast(definition, draws_, next_);
      work_ += static_cast<Count>(next_.forecast.draws * next_.forecast.sure.size() *
                                  (1 + rivals.size()));
      duel_.set_definition(next_.forecast);
      for (std::size_t team = 0; team < sums_.size(); ++team) {
        Rival& rival = rivals[team / tie_rules.size()];
        if (team % tie_rules.size() == 0) finder_.forecast(rival);
        duel_.set_rival(rival.next.forecast, tie_rules.at(team % tie_rules.size()));
        compare(team, is_second);
      }
    }
  }

  void compare(std::size_t team, bool is_second) {
    const ByAction& one = duel_.definition_chances();
    const ByAction& other = duel_.rival_chances();
    differences_[team].resize(one.size());
    double divergence = 0;
    for (Action action = 0; action < one.size(); ++action) {
      const std::pair now{one[action] - other[action], one[action] + other[action]};
      const auto before = std::exchange(differences_[team][action], now);
      if (is_second && now.second > 0)
        divergence += 2 * now.first * before.first / (now.second + before.second);
    }
    sums_[team] += divergence;
    squares_[team] += divergence * divergence;
  }

  std::span<const Mutant> mutants_;
  const Terms& terms_;
  std::size_t draws_;
  Random random_;
  LawFinder finder_;
  NextMove next_;
  Duel duel_;
  std::vector<Differences> differences_;
  std::vector<double> sums_;
  std::vector<double> squares_;
  Count looks_ = 0;
  Count work_ = 0;
};

/// By mutant and tie rule. What is in doubt is measured afresh with more draws, which lower the
/// noise faster than more looks do.
std::vector<double> measure_closely(std::span<const Mutant> mutants, const Scenario& scenario,
                                    const Terms& terms, Random random) {
  std::vector<double> means(mutants.size() * tie_rules.size());
  std::vector<std::size_t> open(mutants.size());
  std::iota(open.begin(), open.end(), std::size_t{0});
  for (const std::size_t draws : {48U, 256U, 1024U}) {
    if (open.empty()) break;
    std::vector<Mutant> some;
    some.reserve(open.size());
    for (const std::size_t number : open) some.push_back(mutants[number]);
    DivergenceMeter meter(some, terms, Random(random.bits()), draws);
    meter.measure(
        scenario,
        std::clamp<Count>(static_cast<Count>(3'000'000 / (draws * scenario.actions())), 200, 1500));
    const std::vector<double> found = meter.means();
    std::vector<std::size_t> doubted;
    for (std::size_t i = 0; i < open.size(); ++i) {
      std::ranges::copy(std::span(found).subspan(i * tie_rules.size(), tie_rules.size()),
                        &means[open[i] * tie_rules.size()]);
      if (meter.is_in_doubt(i)) doubted.push_back(open[i]);
    }
    open = std::move(doubted);
  }
  return means;
}

/// Fewer where every run is large.
std::vector<Scenario> random_scenarios(const Terms& terms) {
  Random random = terms.random(Stream::lead_scenarios);
  Planner planner(terms, terms.domain, Random(random.bits()));
  const auto up_to = [&random](double top) {
    return static_cast<Count>(std::pow(top, random.uniform()));
  };
  std::vector<Scenario> scenarios;
  while (std::ssize(scenarios) < std::clamp<Count>(2000 / terms.domain.actions.low, 10, 200)) {
    const Count actions = 1 + up_to(random.below(6) == 0 ? 40 : 5);
    scenarios.push_back(planner.plain(actions, up_to(random.below(8) == 0 ? 40'000 : 300)));
    scenarios.back().longest_opening = 2000;
    if (terms.policy->window && scenarios.size() % 16 == 0)
      scenarios.back() = planner.past_window(scenarios.back());
  }
  return scenarios;
}

/// What a divergence is worth to a bettor. With draws, each action adds to the cost of a forecast
/// and to its noise.
double worth_of(double divergence, const Scenario& scenario, const Terms& terms) {
  const std::size_t free_actions = terms.policy->has_draws() ? 1 : 16;
  return divergence / static_cast<double>(std::max(free_actions, scenario.actions()));
}

/// `screened` is by scenario, then mutant and tie rule.
std::set<std::size_t> most_promising(const std::vector<std::vector<double>>& screened,
                                     std::size_t mutant, const std::vector<Scenario>& scenarios,
                                     const Terms& terms) {
  constexpr std::size_t finalists = 3;
  std::set<std::size_t> chosen;
  std::vector<std::size_t> order(screened.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  for (std::size_t team = mutant * tie_rules.size(); team < (mutant + 1) * tie_rules.size();
       ++team) {
    std::ranges::sort(order, {}, [&](std::size_t scenario) {
      return std::pair{-screened[scenario][team], scenario};
    });
    for (std::size_t i = 0; i < finalists; ++i) {
      if (i == 0 || screened[order[i]][team] > negligible_divergence / 100) chosen.insert(order[i]);
    }
    if (screened[order[0]][team] < negligible_divergence) continue;
    chosen.insert(std::ranges::max(order, {}, [&](std::size_t scenario) {
      return worth_of(screened[scenario][team], scenarios[scenario], terms);
    }));
  }
  return chosen;
}

}  // namespace

std::vector<std::array<Lead, tie_rules.size()>> find_leads(std::span<const Mutant> mutants,
                                                           const Terms& terms,
                                                           const std::vector<Scenario>& special) {
  if (mutants.empty()) return {};
  std::vector<Scenario> scenarios = random_scenarios(terms);
  scenarios.insert(scenarios.end(), special.begin(), special.end());
  std::atomic<bool> stop = false;
  std::vector<std::vector<double>> screened(scenarios.size());
  for_each_in_parallel(
      std::ssize(scenarios), terms.threads, stop, [&](Count item, unsigned /*worker*/) {
        const auto number = static_cast<std::size_t>(item);
        DivergenceMeter meter(mutants, terms, terms.random(Stream::lead_screening, number));
        meter.measure(scenarios[number], 60);
        screened[number] = meter.means();
      });

  // The best of many rough figures flatters, so the best few are measured afresh.
  std::vector<std::vector<std::size_t>> finalists(scenarios.size());
  for (std::size_t mutant = 0; mutant < mutants.size(); ++mutant) {
    for (const std::size_t number : most_promising(screened, mutant, scenarios, terms))
      finalists[number].push_back(mutant);
  }
  std::vector<std::vector<double>> measured(scenarios.size());
  for_each_in_parallel(
      std::ssize(scenarios), terms.threads, stop, [&](Count item, unsigned /*worker*/) {
        const auto number = static_cast<std::size_t>(item);
        if (finalists[number].empty()) return;
        std::vector<Mutant> some;
        for (const std::size_t mutant : finalists[number]) some.push_back(mutants[mutant]);
        measured[number] = measure_closely(some, scenarios[number], terms,
                                           terms.random(Stream::lead_measuring, number));
      });

  std::vector<std::array<Lead, tie_rules.size()>> leads(mutants.size());
  for (std::size_t number = 0; number < scenarios.size(); ++number) {
    for (std::size_t team = 0; team < measured[number].size(); ++team) {
      Lead& lead = leads[finalists[number][team / tie_rules.size()]][team % tie_rules.size()];
      const double divergence = measured[number][team];
      // A figure that may be mere noise is no reason to prefer fewer actions.
      const double worth = divergence < negligible_divergence / 2
                               ? 0
                               : worth_of(divergence, scenarios[number], terms);
      if (lead.scenario.guess.empty() ||
          std::pair(worth, divergence) > std::pair(lead.worth, lead.divergence))
        lead = {scenarios[number], worth, lead.divergence};
      lead.divergence = std::max(lead.divergence, divergence);
    }
  }
  return leads;
}

Scenario sharpened(Scenario scenario, const Mutant& mutant, TieRule rule, const Terms& terms,
                   std::uint64_t number) {
  Random random = terms.random(Stream::lead_climbing, number);
  Planner planner(terms, terms.domain, Random(random.bits()));
  Count work = 0;
  const auto measure = [&](const Scenario& candidate) {
    DivergenceMeter meter({&mutant, 1}, terms, Random(random.bits()), 128);
    meter.measure(candidate,
                  std::clamp<Count>(600 / static_cast<Count>(candidate.actions()), 40, 200));
    work += meter.work();
    return worth_of(meter.means()[static_cast<std::size_t>(rule)], candidate, terms);
  };
  double worth = measure(scenario);
  for (int step = 0; step < 200 && work < 20'000'000; ++step) {
    Scenario candidate = planner.varied(scenario);
    candidate.seed = {};
    if (measure(candidate) <= worth) continue;
    // A figure that won may have been lucky.
    if (const double again = measure(candidate); again > worth) {
      worth = again;
      scenario = std::move(candidate);
    }
  }
  return scenario;
}

}  // namespace banditcheck
