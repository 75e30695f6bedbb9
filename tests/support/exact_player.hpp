#pragma once

#include <banditcheck/checks/decisions/exact_chances.hpp>
#include <banditcheck/checks/decisions/exact_draws.hpp>
#include <banditcheck/checks/numeric/draw_action.hpp>
#include <banditcheck/checks/simulation/formulas/file_simulator.hpp>
#include <banditcheck/checks/simulation/logged_outcomes.hpp>

#include <map>
#include <vector>

namespace banditcheck {

/// Plays any file a round at a time, with exact state throughout, as a yardstick for the engine.
class ExactPlayer {
 public:
  ExactPlayer(const Setting& setting, const Random& chance)
      : setting_(setting), facts_(setting), run_(setting, facts_), random_(chance) {}

  Action choose() {
    run_.advance();
    const CompiledPhase& phase = run_.phase();
    const Count round = facts_.rounds + 1;
    PreciseValues precise(setting_, facts_, run_.memory().slots);
    chances_.clear();
    if (phase.rule == Rule::weights) {
      exact_chances(setting_, run_, precise, round, chances_);
      return draw_action(chances_, random_);
    }
    const Action best = setting_.policy->graph[phase.value].is_random
                            ? ExactDraws(setting_, run_).choice(precise, random_)
                            : run_.choice();
    const bool explores =
        phase.explore && random_.uniform() < exact_explore(setting_, run_, precise, round);
    return explores ? random_.below(setting_.actions()) : best;
  }

  /// The outcome of the latest move, which comes so many moves late.
  void observe(const OutcomeTable::Outcome& outcome, Count delay = 0) {
    const Lateness& lateness = setting_.policy->lateness();
    if (!lateness.is_late()) {
      facts_.record(outcome.action, outcome.context, *outcome.reward);
      run_.note_round({outcome.action, *outcome.reward, chances_, outcome.context});
      return;
    }
    facts_.note_move(outcome.action);
    run_.note_rounds();
    unlearned_[facts_.rounds] = {outcome.action, outcome.context, *outcome.reward, chances_,
                                 facts_.rounds + delay};
    if (facts_.rounds % lateness.batch == 0) learn_what_has_come();
  }

 private:
  struct Unlearned {
    Action action;
    Context context;
    Rational reward;
    std::vector<double> chances;
    Count comes_after;
  };

  void learn_what_has_come() {
    for (const auto& [round, late] : unlearned_) {
      if (late.comes_after > facts_.rounds) continue;
      facts_.learn(late.action, late.context, late.reward);
      run_.note_round({late.action, late.reward, late.chances, late.context, round});
    }
    std::erase_if(unlearned_,
                  [&](const auto& entry) { return entry.second.comes_after <= facts_.rounds; });
  }

  const Setting& setting_;
  ExactFacts facts_;
  ExactRun run_;
  Random random_;
  std::vector<double> chances_;
  /// By the round of their moves.
  std::map<Count, Unlearned> unlearned_;
};

struct Agreement {
  /// The first round in which the two moves differ, or 0.
  Count parting_round = 0;
  Count steps = 0;
};

/// Has the engine play one file, and an `ExactPlayer` follow the same outcomes with another.
inline Agreement follow_exactly(const PolicyFile& played, const PolicyFile& followed,
                                const Environment& environment, Count horizon,
                                std::uint64_t seed = 1, const KernelSet& kernels = best_kernels()) {
  const OutcomeTable table(environment);
  const FileGame game(followed, table, horizon);
  ExactPlayer exact(game.setting, Random(seed, 1));
  Agreement agreement;
  Count round = 0;
  Count delay = 0;
  RandomOutcomes chance(table, Random(seed, 2));
  LoggedOutcomes tape(table, chance, Random(seed, 3), [&](const auto& outcome) {
    if (agreement.parting_round != 0) return;
    ++round;
    if (outcome.action != exact.choose()) agreement.parting_round = round;
    exact.observe(outcome, delay);
  });
  tape.log_delay = [&](Count drawn) { delay = drawn; };
  agreement.steps =
      play(FileGame(played, table, horizon, kernels), tape, {.shortest_leap = 8}, Random(seed, 1))
          .steps;
  return agreement;
}

}  // namespace banditcheck
