#include <banditcheck/checks/conformance/search/branch_hunt.hpp>

#include <banditcheck/checks/conformance/search/branch_distance.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/script.hpp>

#include <fmt/format.h>

namespace banditcheck {
namespace {

/// A run goes on so far past a branch, for the moves to show which side was taken.
Count rounds_to_show(const Reach& reach) { return reach.round + reach.round * 3 / 2 + 300; }

Count work_of(const Episode& rehearsal) {
  return (200 + std::ssize(rehearsal.rounds)) * static_cast<Count>(8 + rehearsal.setup.actions);
}

bool is_affordable(const Reach& reach, const Terms& terms) {
  const Count needed =
      terms.policy->is_random ? std::min(2 * reach.round, terms.domain.horizon.high) : reach.round;
  return needed - terms.leniency.warm_start < longest_run;
}

}  // namespace

BranchHunt::BranchHunt(const Coverage& coverage, const Terms& terms)
    : coverage_(coverage),
      terms_(terms),
      random_(terms.random(Stream::sides)),
      planner_(terms, terms.domain, terms.random(Stream::sides, 1)) {
  if (coverage.count_reached() == coverage.branches().size()) return;
  ReachFinder finder(terms);
  for (std::size_t number = 0; number < coverage.branches().size(); ++number) {
    if (coverage.is_reached(number)) continue;
    if (const auto reach = finder.find(coverage.branches()[number]))
      reaches_.emplace(number, *reach);
  }
}

std::vector<std::size_t> BranchHunt::missing() const {
  std::vector<std::size_t> numbers;
  for (const auto& [number, reach] : reaches_) {
    if (!coverage_.is_reached(number)) numbers.push_back(number);
  }
  return numbers;
}

// What lies within a phase waits until that has been reached.
std::vector<std::size_t> BranchHunt::worth_hunting() const {
  const std::vector<Branch>& branches = coverage_.branches();
  std::vector<std::size_t> numbers;
  std::optional<std::size_t> missing_phase;
  for (const std::size_t number : missing()) {
    const Branch& branch = branches[number];
    const bool waits = branch.phase == missing_phase && branch.stage == Stage::rule;
    if (!waits && is_affordable(reaches_.at(number), terms_)) numbers.push_back(number);
    if (branch.kind == Branch::Kind::phase) missing_phase = branch.phase;
  }
  return numbers;
}

void BranchHunt::roughen(Scenario& scenario, const Reach& reach, std::size_t attempt) {
  // Extreme rewards make for long streaks, of plays, of wins and of losses.
  const bool is_extreme = attempt < 2 ? reach.plays > reach.round / 2 : random_.below(2) == 0;
  for (std::size_t a = 0; is_extreme && a < scenario.actions(); ++a)
    std::ranges::fill(scenario.rewards[a], attempt < 2
                                               ? (a == 0 ? 1 : 0)
                                               : random_.pick(std::array{0.0, 0.0, 0.5, 1.0, 1.0}));
  // So do contexts that never come up, or always.
  const bool has_fixed_contexts = attempt % 4 == 3 || (attempt >= 6 && random_.below(4) == 0);
  const Context usual = random_.below(scenario.contexts());
  for (std::size_t a = 0; has_fixed_contexts && a < scenario.actions(); ++a) {
    std::ranges::fill(scenario.frequencies[a], 0);
    scenario.frequencies[a][attempt % 8 == 3 || random_.below(2) == 0
                                ? usual
                                : random_.below(scenario.contexts())] = 1;
  }
  if (is_extreme) scenario.noise = Scenario::Noise::coins;
  if (attempt >= 6 && random_.below(3) == 0)
    scenario.reversal =
        static_cast<Count>(random_.below(static_cast<std::size_t>(scenario.rounds)));
  if (!terms_.policy->is_random && !is_extreme && random_.below(2) == 0)
    scenario.aim = Scenario::Aim::near_ties;
}

// First at the sizes that the bounds gave, and then ever further afield, since bounds are lenient.
Scenario BranchHunt::scenario_for(const Branch& branch, const Reach& reach, std::size_t attempt) {
  const Range horizons = terms_.domain.horizon;
  const double stretch =
      std::pow(attempt < 6 ? 1.0 : (attempt < 60 ? 10.0 : 300.0), random_.uniform());
  const auto rounds = static_cast<Count>(
      std::min<double>(longest_run, stretch * static_cast<double>(rounds_to_show(reach))));
  Domain domain = narrowed_to({.actions = static_cast<std::size_t>(reach.actions),
                               .contexts = static_cast<std::size_t>(reach.contexts),
                               .horizon = reach.horizon,
                               .rewards = terms_.domain.rewards},
                              terms_.domain);
  if (attempt >= 6 && random_.below(2) == 0) domain = terms_.domain;
  if (attempt % 2 == 0)
    domain.horizon = {std::clamp(std::max(rounds, reach.horizon), horizons.low, horizons.high),
                      horizons.high};
  if (attempt == 0) domain.horizon.high = domain.horizon.low;
  Planner planner(terms_, domain, Random(random_.bits()));

  const Op op = terms_.policy->graph[branch.node].op;
  const bool has_boundary = branch.kind != Branch::Kind::phase && branch.stage != Stage::start &&
                            (is_comparison(op) || op == Op::min || op == Op::max);
  if (has_boundary && attempt % 3 == 2) {
    Scenario scenario = planner.boundary({branch.phase, branch.stage, branch.node}, true,
                                         random_.below(2) == 0, 30);
    scenario.seed = random_.bits();
    return scenario;
  }
  Scenario scenario = attempt < 6 ? planner.plain(reach.actions, rounds) : planner.anywhere(rounds);
  roughen(scenario, reach, attempt);
  scenario.longest_opening = rounds;
  scenario.seed = random_.bits();
  return scenario;
}

// Some branches need a horizon that is short beside the number of actions, or else early luck.
Scenario BranchHunt::short_scenario_for(const Reach& reach) {
  const Count rounds = std::min(longest_run, 6 * reach.round + 200);
  Scenario scenario = planner_.crowded(rounds, reach.horizon);
  roughen(scenario, reach, 6);
  scenario.longest_opening = rounds;
  scenario.seed = random_.bits();
  return scenario;
}

bool BranchHunt::would_reach_more(const Episode& rehearsal) const {
  Coverage coverage = coverage_;
  Coverage::Sightings sightings;
  const Ways::Watcher watcher = [&](FloatRun& run, Stage stage) {
    coverage.watch(sightings, run, stage);
  };
  Ways ways(terms_.policy, rehearsal.setup, 0);
  for (const Round& round : rehearsal.rounds) {
    ways.show(round.features);
    ways.advance(watcher);
    if (ways.is_lost()) break;
    if (ways.rounds() >= terms_.leniency.warm_start) coverage.note_move(sightings, ways.front());
    ways.record(round, nullptr, watcher);
  }
  return std::ranges::any_of(missing(),
                             [&](std::size_t number) { return coverage.is_reached(number); });
}

void BranchHunt::plan_encore(std::size_t number, const Scenario& scenario, Count round) {
  if (!terms_.policy->is_random) return;
  encore_ = {number, scenario, 30'000};
  encore_.scenario.rounds = std::min(scenario.rounds, 2 * round);
}

std::optional<Scenario> BranchHunt::try_again() {
  constexpr Count most_rounds = 300'000;
  if (encore_.rounds_left <= 0 || encore_rounds_ >= most_rounds ||
      coverage_.is_reached(encore_.branch))
    return {};
  const Count rounds =
      std::max(rounds_due(encore_.scenario, *terms_.policy), 2 * encore_.scenario.rounds);
  encore_.rounds_left -= rounds;
  encore_rounds_ += rounds;
  return encore_.scenario;
}

std::optional<Scenario> BranchHunt::try_afresh(std::size_t number) {
  Scenario scenario =
      scenario_for(coverage_.branches()[number], reaches_.at(number), attempts_[number]++);
  const Episode rehearsal = rehearse(scenario, terms_, tries_);
  rehearsed_ += std::ssize(rehearsal.rounds) + (scenario.goal ? planning_cost : 0);
  return would_reach_more(rehearsal) ? std::optional(std::move(scenario)) : std::nullopt;
}

std::optional<Scenario> BranchHunt::try_short_run(std::size_t number) {
  Scenario scenario = short_scenario_for(reaches_.at(number));
  const Episode rehearsal = rehearse(scenario, terms_, short_runs_);
  work_of_short_runs_ += work_of(rehearsal);
  if (!would_reach_more(rehearsal)) return {};
  plan_encore(number, scenario, scenario.rounds);
  return scenario;
}

std::optional<Scenario> BranchHunt::try_to_climb(std::size_t number) {
  constexpr int patience = 150;
  const Branch& branch = coverage_.branches()[number];
  Climb& climb = climbs_[number];
  const bool is_fresh = climb.patience-- == 0;
  const auto fresh_start = [&](const Reach& reach) {
    return random_.below(2) == 0 ? short_scenario_for(reach)
                                 : scenario_for(branch, reach, 6 + random_.below(2));
  };
  Scenario scenario = planner_.varied(is_fresh ? fresh_start(reaches_.at(number)) : climb.best);
  scenario.longest_opening = scenario.rounds;
  if (random_.below(2) == 0) scenario.seed = random_.bits();
  const Episode rehearsal = rehearse(scenario, terms_, steps_);
  work_of_climbs_ += work_of(rehearsal);
  const auto [distance, round] = closest_approach(branch, terms_.policy, rehearsal);
  if (is_fresh || distance < climb.distance - 1e-4) climb.patience = patience;
  // A step that is no worse is taken too, to get across level ground.
  if (is_fresh || distance <= climb.distance) {
    climb.best = scenario;
    climb.best.rounds = std::min(longest_run, 2 * round + 100);
    climb.distance = distance;
  }
  if (distance > 0 || !would_reach_more(rehearsal)) return {};
  plan_encore(number, scenario, round);
  return scenario;
}

// The three kinds of tries take turns, so that they use up their budgets together.
std::optional<Scenario> BranchHunt::next_scenario() {
  if (auto scenario = try_again()) return scenario;
  while (true) {
    const std::vector<std::size_t> numbers = worth_hunting();
    const double spent_afresh =
        std::max(static_cast<double>(tries_) / 1500, static_cast<double>(rehearsed_) / 4e6);
    const double spent_climbing = static_cast<double>(work_of_climbs_) / 4e7;
    const double spent_on_short_runs = static_cast<double>(work_of_short_runs_) / 2e7;
    const double least = std::min({spent_afresh, spent_climbing, spent_on_short_runs});
    if (numbers.empty() || least >= 1) return {};
    const auto next_of = [&numbers](std::size_t& turns) {
      return numbers[turns++ % numbers.size()];
    };
    auto scenario = least == spent_afresh     ? try_afresh(next_of(tries_))
                    : least == spent_climbing ? try_to_climb(next_of(steps_))
                                              : try_short_run(next_of(short_runs_));
    if (scenario) return scenario;
  }
}

// Bounds cannot see that legal moves use up a branch, such as that of an unplayed action. So one
// that came in the warm start lies within it, unless the hunt or the bounds put it somewhere later.
bool BranchHunt::is_excused(std::size_t number) const {
  const auto reach = reaches_.find(number);
  return reach == reaches_.end() ||
         (coverage_.was_in_warm_start(number) && attempts_.contains(number) &&
          reach->second.round == terms_.leniency.warm_start + 1);
}

BranchLists BranchHunt::lists() const {
  BranchLists lists;
  for (std::size_t number = 0; number < coverage_.branches().size(); ++number) {
    Strings& missed = is_excused(number) ? lists.ruled_out : lists.unreached;
    (coverage_.is_reached(number) ? lists.reached : missed)
        .push_back(coverage_.branches()[number].name);
  }
  return lists;
}

Strings BranchHunt::advice() const {
  Strings advice;
  for (const std::size_t number : missing()) {
    if (is_excused(number)) continue;
    const Reach& reach = reaches_.at(number);
    const std::string cure = is_affordable(reach, terms_)
                                 ? "The search found no outcomes that bring it about. Try a wider "
                                   "domain, or take it out of the file if none can."
                                 : fmt::format(
                                       "No run is longer than {} rounds. Judge your code with "
                                       "numbers that bring it sooner, or keep --horizon below {}.",
                                       with_commas(longest_run), with_commas(reach.horizon));
    advice.push_back(fmt::format("To reach `{}`: {}. {}", coverage_.branches()[number].name,
                                 describe(reach), cure));
  }
  return advice;
}

}  // namespace banditcheck
