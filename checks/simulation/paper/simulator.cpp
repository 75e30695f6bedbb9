#include <banditcheck/checks/simulation/leap_pace.hpp>
#include <banditcheck/checks/simulation/paper/action_race.hpp>
#include <banditcheck/checks/simulation/paper/simulator.hpp>
#include <banditcheck/checks/simulation/paper/test_monitor.hpp>
#include <banditcheck/checks/simulation/run_budget.hpp>

#include <algorithm>
#include <optional>

namespace banditcheck {
namespace {

/// The race of a policy that has nothing to decide.
struct FixedRace {
  Action action;
  [[nodiscard]] Action leader() const { return action; }
  static void update(const Tallies::Change& /*change*/ = {}) {}
  static bool holds_for(Count /*further*/) { return true; }
  static Count leap_cost() { return 1; }
};

/// The monitor of a phase that nothing ends.
struct NoMonitor {
  static void update(Action /*played*/, const Tallies::Change& /*change*/ = {}) {}
  static bool passes() { return true; }
  static bool holds_for(Count /*further*/) { return true; }
};

/// Supplies `Schedule` with its signs, and plays each phase that the schedule names.
template <class Source>
class RunInPlay {
 public:
  RunInPlay(const Game& game, Source& source, const RunLimits& limits)
      : game_(game),
        source_(source),
        budget_(limits, game.horizon, game.environment().actions() + game.environment().contexts()),
        tallies_(game.table),
        shortest_leap_(limits.shortest_leap *
                       std::max<Count>(1, static_cast<Count>(game.table.most_outcomes()) / 4)),
        may_leap_(limits.shortest_leap > 0 && game.policy.family != Family::c_ucb_2 &&
                  game.widths.pooled_error(game.widths.factor(game.horizon)) < 1) {}

  Run play() {
    Phase phase = game_.schedule.opening();
    while (may_go_on()) {
      phase = game_.schedule.advance(phase, tallies_.rounds(), *this);
      play_phase(phase);
    }
    Run run{
        {}, rounds_left(), budget_.steps, game_.policy.is_adaptive() && phase == Phase::per_action};
    run.pulls.reserve(tallies_.actions().size());
    for (const auto& cell : tallies_.actions()) run.pulls.push_back(cell.count);
    return run;
  }

  [[nodiscard]] bool keeps_guess() const {
    return Position{game_.policy, game_.horizon, guess(), tallies_.exact_history()}.keeps_guess();
  }
  void replace_guess() {
    own_guess_ = tallies_.exact_history().frequencies();
    own_groups_.emplace(game_.policy, *own_guess_);
  }
  bool test_passes() { return monitor().passes(); }

 private:
  static constexpr Count longest_wait = 1024;

  [[nodiscard]] const Table& guess() const {
    return own_guess_ ? *own_guess_ : game_.environment().guess();
  }
  PooledRace& pooled_race() {
    const GuessGroups& groups = own_groups_ ? *own_groups_ : game_.groups;
    return pooled_race_ ? *pooled_race_ : pooled_race_.emplace(game_, tallies_, guess(), groups);
  }
  TestMonitor& monitor() {
    return monitor_ ? *monitor_ : monitor_.emplace(game_, tallies_, pooled_race());
  }
  [[nodiscard]] Count rounds_left() const { return game_.horizon - tallies_.rounds(); }

  bool may_go_on() { return budget_.may_go_on(tallies_.rounds()); }

  void play_phase(Phase phase) {
    NoMonitor no_monitor;
    if (is_exploring(phase)) {
      explore(game_.schedule.end_of(phase));
    } else if (phase == Phase::fixed) {
      FixedRace race{game_.policy.action};
      follow(race, no_monitor);
    } else if (phase == Phase::per_action) {
      ActionRace race(game_, tallies_);
      follow(race, no_monitor);
    } else if (game_.policy.is_adaptive()) {
      follow(pooled_race(), monitor());
    } else {
      follow(pooled_race(), no_monitor);
    }
  }

  void explore(Count end) {
    const auto actions = static_cast<Count>(tallies_.actions().size());
    const Count cycles = (end - tallies_.rounds()) / actions;
    if (may_leap_ && cycles >= shortest_leap_) leap(0, tallies_.actions().size() - 1, cycles);
    for (; tallies_.rounds() < end && may_go_on(); ++budget_.steps) {
      tallies_.record(source_.draw(static_cast<Action>(tallies_.rounds() % actions)), 1);
    }
  }

  void leap(Action first, Action last, Count cycles) {
    batches_.clear();
    source_.leap(first, last, cycles, batches_);
    for (const auto& [outcome, times] : batches_) tallies_.record(outcome, times);
    ++budget_.steps;
  }

  /// Plays the race's leader until the monitor objects or the run ends.
  template <class Race, class Monitor>
  void follow(Race& race, Monitor& monitor) {
    LeapPace pace(shortest_leap_, longest_wait * race.leap_cost(),
                  game_.widths.moves() ? LeapPace::Grain::fine : LeapPace::Grain::coarse);
    while (may_go_on() && monitor.passes()) {
      const Count rounds = std::min(pace.length(), rounds_left());
      if (!may_leap_ || rounds < shortest_leap_) {
        step(race, monitor, longest_wait);
      } else if (race.holds_for(rounds - 1) && monitor.holds_for(rounds - 1)) {
        const Action leader = race.leader();
        leap(leader, leader, rounds);
        race.update();
        monitor.update(leader);
        pace.note_leap(rounds);
      } else if (const Count wait = pace.note_refusal(rounds); wait > 0) {
        step(race, monitor, wait);
      }
    }
  }

  template <class Race, class Monitor>
  [[gnu::flatten]] void step(Race& race, Monitor& monitor, Count wanted) {
    const Count most = std::min({wanted, rounds_left(), budget_.steps_left()});
    Count played = 0;
    do {
      const Action action = race.leader();
      const Tallies::Change change = tallies_.record_round(action, source_.draw(action));
      race.update(change);
      monitor.update(action, change);
    } while (++played < most && monitor.passes());
    budget_.steps += played;
  }

  const Game& game_;
  Source& source_;
  RunBudget budget_;
  Tallies tallies_;
  /// A leap draws one binomial for each outcome.
  Count shortest_leap_;
  bool may_leap_;

  std::vector<Batch> batches_;
  std::optional<Table> own_guess_;
  std::optional<GuessGroups> own_groups_;
  std::optional<PooledRace> pooled_race_;
  std::optional<TestMonitor> monitor_;
};

}  // namespace

Run play(const Game& game, OutcomeSource& source, const RunLimits& limits) {
  return RunInPlay(game, source, limits).play();
}

Run play(const Game& game, RandomOutcomes& source, const RunLimits& limits) {
  return RunInPlay(game, source, limits).play();
}

}  // namespace banditcheck
