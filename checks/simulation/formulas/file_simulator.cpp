#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/numeric/rounding_mode.hpp>
#include <banditcheck/checks/simulation/formulas/file_simulator.hpp>
#include <banditcheck/checks/simulation/formulas/leap_certificate.hpp>
#include <banditcheck/checks/simulation/leap_pace.hpp>
#include <banditcheck/checks/simulation/run_budget.hpp>

#include <fmt/format.h>

namespace banditcheck {
namespace {

/// All that a run follows from, so that it can be played again.
struct RunOrigin {
  const FileGame& game;
  std::unique_ptr<OutcomeSource> outcomes;
  Random chance;
  Count shortest_leap;
  /// Throws `OutOfTime` if the run must stop.
  std::function<void()> check_time;
};

/// Takes a run on by leaps and by single rounds. What it does never depends on its `SlotDetail`, or
/// on how many steps are asked for at a time.
class FilePlayer {
 public:
  FilePlayer(const RunOrigin& origin, OutcomeSource& source, SlotDetail detail)
      : origin_(origin),
        game_(origin.game),
        source_(source),
        run_(game_, origin.chance, detail,
             [this](SlotDetail wanted) -> const KeptSlots& { return replayed(wanted); }),
        // A certificate costs about as much for each action as two whole rounds do.
        shortest_leap_(std::max<Count>(
            2, origin.shortest_leap *
                   static_cast<Count>(std::min<std::size_t>(game_.setting.actions(), 28) +
                                      game_.table.most_outcomes()) /
                   16)),
        pace_(new_pace()),
        wait_(first_wait()) {}

  /// Takes at most so many steps, and returns how many. It may only change phase, and take none.
  Count advance(Count most) {
    if (run_.phase() != phase_) begin_phase();
    if (wait_ > 0) {
      const Count played = run_.play(source_, std::min({wait_, most, rounds_left()}));
      wait_ -= played;
      return played;
    }
    // A certificate also covers the present round, so a series of leaps needs no decision between.
    if (!leader_ && !run_.is_ready()) return 0;
    if (origin_.shortest_leap == 0 || !game_.table.rewards_are_in_unit_range() ||
        !game_.plan.phases[phase_].may_leap) {
      wait_ = rounds_left();
      return 0;
    }
    const bool takes_turns = game_.setting.policy->phases[phase_].rule == Rule::play;
    return (takes_turns ? leap_in_turns() : leap_with_leader()) ? 1 : 0;
  }

  [[nodiscard]] Count rounds_left() const { return game_.setting.horizon - run_.facts().rounds; }
  [[nodiscard]] const FileRun& run() const { return run_; }
  [[nodiscard]] std::string obstacle() const {
    if (certificate_) return certificate_->obstacle();
    return fmt::format("no action kept the lead for long in phase {}", phase_ + 1);
  }

 private:
  static constexpr Count longest_wait = 1024;

  struct Replay {
    std::unique_ptr<OutcomeSource> outcomes;
    std::unique_ptr<FilePlayer> player;
  };

  /// A replay only ever moves forward, so all its work is at most that of one run.
  const KeptSlots& replayed(SlotDetail detail) {
    Replay& replay = detail == SlotDetail::exact ? exact_replay_ : residue_replay_;
    if (replay.player && replay.player->run_.kept().version() == run_.kept().version())
      return replay.player->run_.kept();
    const RoundingMode usual(FE_TONEAREST);
    if (!replay.player) {
      replay.outcomes = origin_.outcomes->silent_copy();
      replay.player = std::make_unique<FilePlayer>(origin_, *replay.outcomes, detail);
    }
    const KeptSlots& kept = replay.player->run_.kept();
    constexpr Count most_at_once = 64;
    const bool has_state = !game_.setting.policy->starts.empty();
    for (Count turns = 1; kept.version() < run_.kept().version(); ++turns) {
      const Count behind = run_.kept().version() - kept.version();
      replay.player->advance(has_state ? std::min(behind, most_at_once) : most_at_once);
      if (turns % 4 == 0) origin_.check_time();
    }
    return kept;
  }

  [[nodiscard]] LeapPace new_pace() const {
    return {shortest_leap_, longest_wait, LeapPace::Grain::fine};
  }

  /// Many phases are over sooner than a certificate would be made.
  [[nodiscard]] Count first_wait() const { return shortest_leap_ / 2; }

  void begin_phase() {
    phase_ = run_.phase();
    certificate_.reset();
    has_leapt_ = false;
    pace_ = new_pace();
    wait_ = first_wait();
    turns_to_wait_ = 1;
  }

  bool is_sure(Action first, Action last, Count passes) {
    if (passes > rounds_left() / static_cast<Count>(last - first + 1)) return false;
    if (!certificate_) certificate_.emplace(game_, run_);
    return certificate_->holds(first, last, passes);
  }

  void leap(Action first, Action last, Count passes) {
    batches_.clear();
    source_.leap(first, last, passes, batches_);
    run_.record_leap(batches_);
  }

  /// Neighbours that meet the condition and have equal counts are played in turn.
  bool leap_in_turns() {
    const auto& tallies = run_.facts().actions;
    const Action first = run_.choice();
    Action last = first;
    while (last + 1 < tallies.size() && run_.surely_allows(last + 1) &&
           tallies[last + 1].count == tallies[first].count)
      ++last;
    Count passes = shortest_leap_;
    if (!is_sure(first, last, passes)) {
      wait_ = turns_to_wait_ * static_cast<Count>(last - first + 1);
      turns_to_wait_ = std::min(2 * turns_to_wait_, longest_wait);
      return false;
    }
    while (is_sure(first, last, 2 * passes)) passes *= 2;
    for (Count more = passes / 2; more > 0; more /= 2)
      passes += is_sure(first, last, passes + more) ? more : 0;
    leap(first, last, passes);
    turns_to_wait_ = 1;
    return true;
  }

  bool leap_with_leader() {
    const Count rounds = std::min(pace_.length(), rounds_left());
    wait_ = longest_wait;
    // While leaders trade places, a certificate is not worth its cost. A streak is mostly luck
    // until one leap has been granted.
    const Count lacking = (has_leapt_ ? 1 : 4) * shortest_leap_ - run_.streak();
    if (!leader_ && lacking > 0) {
      wait_ = std::max(lacking, shortest_leap_);
    } else if (rounds >= shortest_leap_) {
      const Action leader = leader_ ? *leader_ : leader_.emplace(run_.choice());
      if (is_sure(leader, leader, rounds)) {
        leap(leader, leader, rounds);
        pace_.note_leap(rounds);
        has_leapt_ = true;
        wait_ = 0;
        return true;
      }
      wait_ = pace_.note_refusal(rounds);
    }
    if (wait_ > 0) leader_.reset();
    return false;
  }

  const RunOrigin& origin_;
  const FileGame& game_;
  OutcomeSource& source_;
  FileRun run_;
  Count shortest_leap_;
  Replay residue_replay_;
  Replay exact_replay_;

  std::size_t phase_ = 0;
  std::optional<LeapCertificate> certificate_;
  LeapPace pace_;
  /// With a leader, in this phase.
  bool has_leapt_ = false;
  /// The rounds to play singly before the next try.
  Count wait_;
  Count turns_to_wait_ = 1;
  std::optional<Action> leader_;
  std::vector<Batch> batches_;
};

}  // namespace

Run play(const FileGame& game, OutcomeSource& source, const RunLimits& limits,
         const Random& chance) {
  const Setting& setting = game.setting;
  RunBudget budget(limits, setting.horizon,
                   setting.actions() * (setting.policy->reads.contexts() ? setting.contexts() : 1),
                   Count{1} << 13);
  Count rounds = 0;
  const auto check_time = [&] {
    if (!budget.pulse(rounds)) throw OutOfTime();
  };
  const RunOrigin origin{game, source.silent_copy(), chance, limits.shortest_leap, check_time};
  FilePlayer player(origin, source, SlotDetail::interval);
  try {
    for (; budget.may_go_on(rounds); rounds = player.run().facts().rounds)
      budget.steps += player.advance(budget.steps_to_next_check());
  } catch (const OutOfTime&) {
    rounds = player.run().facts().rounds;
  }
  Run run{.pulls = player.run().pulls(),
          .unplayed = player.rounds_left(),
          .steps = budget.steps,
          .switched = player.run().has_switched(),
          .open_ties = player.run().open_ties()};

  constexpr Count very_many_steps = 100'000;
  if (run.unplayed > 0 || (run.steps >= very_many_steps && run.steps > rounds / 2))
    run.obstacle = player.obstacle();
  return run;
}

}  // namespace banditcheck
