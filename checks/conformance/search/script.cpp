#include <banditcheck/checks/conformance/search/script.hpp>

#include <banditcheck/checks/conformance/search/drives.hpp>

namespace banditcheck {
namespace {

/// Each site is met from both sides, for the leader and for another action.
Scenario boundary_numbered(Planner& planner, const std::vector<Site>& sites, std::size_t number,
                           int attempts) {
  const std::size_t kind = number / sites.size();
  return planner.boundary(sites[number % sites.size()], kind % 2 == 1, kind % 4 >= 2, attempts);
}

class Script {
 public:
  Script(const Terms& terms, const ScenarioVisitor& visit)
      : terms_(terms),
        policy_(*terms.policy),
        visit_(visit),
        planner_(terms, terms.domain, terms.random(Stream::script)) {}

  void run() {
    if (policy_.is_random) give_short_plain_runs();
    const int ordinary_runs = policy_.is_random ? 20 : 60;
    for (int i = 0; i < ordinary_runs; ++i) give(planner_.ordinary(i / (ordinary_runs - 1.0)));
    if (policy_.reads.action_tallies() && policy_.reads.context_tallies()) give_misleading_runs();
    if (policy_.window) give_window_runs();
    if (policy_.takes_features()) give_faint_runs();
    if (terms_.steers) give_steered_runs();
    for (const Scenario& scenario : planner_.corners()) give(scenario);
    if (policy_.is_random) give_long_plain_runs();
    if (!goes_on_ || !terms_.steers) return;
    for (const Scenario& scenario : drives(terms_, planner_)) give(scenario, true);
    if (!policy_.is_random) give(planner_.streak());
    give_unbroken_records();
    if (terms_.leniency.warm_start > 0 && !policy_.is_random) give_ends_of_warm_start();
  }

 private:
  void give(Scenario scenario, bool is_special = false) {
    if (!terms_.steers) scenario.aim = Scenario::Aim::none;
    goes_on_ = goes_on_ && visit_(scenario, is_special);
  }

  void give_plain(Count actions, Count rounds, bool reverses) {
    Scenario scenario = planner_.plain(actions, rounds);
    if (reverses) scenario.reversal = rounds / 3;
    give(scenario);
  }

  void give_short_plain_runs() {
    Count given = 0;
    for (const Count actions : {3, 2, 5, 2, 4, 8}) {
      for (const Count rounds : {12, 4, 30, 100, 300, 1000})
        give_plain(actions, rounds, ++given % 3 == actions % 3 && rounds >= 30);
    }
    for (const Count actions : {1, 17}) {
      for (const Count rounds : {5, 200}) give_plain(actions, rounds, false);
    }
  }

  void give_long_plain_runs() {
    give_plain(3, 4000, true);
    give_plain(2, 4000, false);
    give_plain(4, 12'000, true);
    give_plain(2, 12'000, true);
    give_plain(3, 40'000, true);
  }

  /// An action that only wins, or only loses, has a variance of 0 and a mean at the edge. It also
  /// keeps a warm start that follows rewards from trying the others.
  void give_unbroken_records() {
    struct Record {
      double first;
      double others;
      Count actions;
      Count rounds;
    };
    for (const auto& [first, others, actions, rounds] : {Record{1, 0.5, 2, 1000},
                                                         {0.5, 1, 2, 200},
                                                         {0, 0.0625, 2, 1000},
                                                         {0.9375, 1, 2, 200},
                                                         {1, 1, 3, 200},
                                                         {0, 0, 3, 200}}) {
      Scenario scenario = planner_.plain(actions, rounds);
      scenario.pay(first, others);
      scenario.noise = Scenario::Noise::none;
      scenario.longest_opening = 2000;
      give(scenario);
    }
  }

  /// No rehearsal knows what the program does in its warm start, so only real runs show what
  /// follows.
  void give_ends_of_warm_start() {
    const Count runs = std::min<Count>(400, 20'000 / (terms_.leniency.warm_start + 20));
    for (Count given = 0; given < runs; ++given) {
      Scenario scenario = planner_.plain(2 + given % 4, 10);
      scenario.longest_opening = 200;
      give(scenario);
    }
  }

  void give_faint_runs() {
    for (const Count actions : {2, 2, 2, 3}) give(planner_.faint(0.25, actions), true);
    for (const Count actions : {2, 2}) give(planner_.faint(0.125, actions), true);
  }

  /// Fewer where the window is long.
  void give_window_runs() {
    for (Count given = 0, rounds = 0; given < 2 || (given < 10 && rounds < 40'000); ++given) {
      const bool is_plain = policy_.is_random || given % 3 == 2;
      Scenario scenario = planner_.past_window(is_plain ? planner_.plain(2 + given % 4, 300)
                                                        : planner_.ordinary(0.3));
      if (given % 2 == 1) scenario.reversal = scenario.rounds / 3;
      rounds += scenario.rounds;
      give(scenario, true);
    }
  }

  /// Only these keep the two kinds of tallies at odds, for many actions at once.
  void give_misleading_runs() {
    for (const Count actions : {2, 3, 6}) {
      for (const double horizon : {300.0, 3000.0, 1e5}) give(planner_.misleading(actions, horizon));
    }
  }

  void give_steered_runs() {
    const auto is_sized_by_horizon = [this](const CompiledPhase& phase) {
      return phase.rule == Rule::play && policy_.graph[phase.value].reads.any_of({Input::horizon});
    };
    if (std::ranges::any_of(policy_.phases, is_sized_by_horizon)) {
      for (const Scenario& scenario : planner_.exploration_lengths()) give(scenario);
    }
    for (const double rounds : {300, 1000, 1000, 3000, 3000}) {
      if (!policy_.is_random) give(planner_.long_race(rounds));
    }
    const std::vector<Site> sites = sites_in(policy_);
    const std::size_t goals = std::max(
        4 * sites.size(), policy_.is_random ? 0 : 12 * std::min<std::size_t>(4, sites.size()));
    for (std::size_t number = 0; number < goals && goes_on_; ++number)
      give(boundary_numbered(planner_, sites, number, 500), true);
    for (const Site& site : sites) give_late_crossings(site);
  }

  /// A `play` phase has no near-ties, so only these show counts that outgrow 8 or 16 bits.
  void give_late_crossings(const Site& site) {
    if (policy_.phases[site.phase].rule != Rule::play || site.stage != Stage::condition) return;
    give(planner_.late_crossing(site, 400));
    if (site.phase + 1 == policy_.phases.size() && terms_.domain.actions.low <= 4)
      give(planner_.late_crossing(site, 68'000));
  }

  const Terms& terms_;
  const CompiledPolicy& policy_;
  const ScenarioVisitor& visit_;
  Planner planner_;
  bool goes_on_ = true;
};

}  // namespace

void for_each_scripted(const Terms& terms, const ScenarioVisitor& visit) {
  Script(terms, visit).run();
}

Count rounds_due(const Scenario& scenario, const CompiledPolicy& policy) {
  if (!policy.is_random || scenario.aim != Scenario::Aim::none) return 1;
  const auto actions = static_cast<Count>(scenario.actions());
  return actions == 1 ? 200 : std::clamp<Count>(16'000 / actions, 200, 2000);
}

Scenario like_scripted(Planner& planner, const std::vector<Site>& sites, double rounds,
                       Random& random) {
  const std::size_t kind = random.below(3);
  if (kind == 0 && !sites.empty())
    return boundary_numbered(planner, sites, random.below(4 * sites.size()), 30);
  return kind == 1 ? planner.ordinary(random.uniform()) : planner.long_race(rounds);
}

}  // namespace banditcheck
