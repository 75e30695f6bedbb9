#include <fmt/core.h>
#include <banditcheck/checks/conformance/chance/chance_judge.hpp>

namespace banditcheck {
namespace {

/// Early rounds show the most about a prior, so they get the closest forecasts that are affordable.
std::size_t draws_for(const ChanceRun& definition, const RivalBets::Followers& followers) {
  constexpr std::size_t least = 32;
  const auto betting = static_cast<std::size_t>(
      std::ranges::count_if(followers, [&](const RivalBets::Follower& follower) {
        return follower.next_bet <= definition.rounds();
      }));
  if (betting == 0) return least / 4;
  if (definition.rounds() >= 32) return least;
  return std::clamp(1500 / (definition.run.setup().actions * (betting + 1)), least,
                    LawFinder::most_draws);
}

std::string state_in_words(const ChanceRun& definition, const Deviation& deviation,
                           const Labels& actions) {
  const RoundedFacts& facts = definition.run.memory().facts;
  std::vector<Strings> rows{{"action", "pulls", "reward sum"}};
  for (Action a = 0; a < facts.actions.size(); ++a) {
    if (a >= most_rows && a != deviation.played) continue;
    rows.push_back({actions[a], fmt::format("{:.0f}", facts.actions[a].count),
                    fmt::format("{:.12g}", facts.actions[a].total)});
    mark_row(deviation, a, rows.back());
  }
  const std::size_t number = definition.run.memory().phase;
  const PhaseDefinition& phase = definition.run.policy().definition.phases[number];
  return fmt::format("The rule, in phase {}: {} {}{}\n\n{}", number + 1, name_of(phase.rule),
                     to_text(phase.formula),
                     phase.explore ? ", and explore " + to_text(*phase.explore) : "",
                     columns(rows, "  "));
}

}  // namespace

ChanceJudge::ChanceJudge(ChancePolicy definition, std::span<const ChancePolicy> mutants,
                         const Referee& referee, Labels actions)
    : definition_(std::move(definition)),
      alpha_(referee.alpha),
      tolerance_(referee.leniency.tolerance.to_double()),
      warm_start_(referee.leniency.warm_start),
      actions_(std::move(actions)),
      finder_(referee.leniency, Random(referee.seed, 7)),
      close_decisions_(*definition_.formulas.policy, tolerance_),
      rivals_(mutants, alpha_),
      statements_(tolerance_),
      coverage_(definition_.formulas.policy) {}

void ChanceJudge::open(std::size_t run, const RunSetup& setup) {
  // Each mutant takes as much memory as the definition, so only a few runs at a time have them.
  constexpr std::size_t most_followed = 16;
  runs_.emplace(
      run, OpenRun{{definition_, setup},
                   runs_.size() < most_followed ? rivals_.follow(setup) : RivalBets::Followers()});
  ++progress_.runs;
}

void ChanceJudge::advance(OpenRun& run, bool is_judged) {
  FloatRun& formulas = run.definition.run;
  const bool is_new = formulas.memory().facts.rounds == 0;
  const std::size_t first = formulas.memory().phase;
  coverage_.advance(formulas, is_judged);
  for (std::size_t phase = first; phase <= formulas.memory().phase; ++phase) {
    const bool was_entered = phase > first || is_new;
    run.is_lost = run.is_lost || close_decisions_.in_condition(formulas, phase) ||
                  (was_entered && close_decisions_.in_freeze(formulas, phase));
  }
}

void ChanceJudge::check_at_once(ChanceRun& definition, Action move, const StatedChances& stated) {
  const MoveLaw& law = definition.reference();
  const auto is_possible = [&](Action action) {
    return law.chance_of_action(action).high > 0 ||
           (law.draws > 0 && (definition.forecast.sure[action] > 0 ||
                              !can_never_lead(definition.run, action, tolerance_)));
  };
  const bool is_legal = is_possible(move);
  const auto misstatement = find_misstatement(stated, law, move, tolerance_, actions_);
  if (is_legal && !misstatement) return;

  const RunSetup& setup = definition.run.setup();
  Deviation deviation{definition.rounds() + 1, move, {}, ""};
  for (Action action = 0; action < setup.actions; ++action) {
    if (is_possible(action)) deviation.allowed.push_back(action);
  }
  if (is_legal && misstatement) {
    deviation.explanation =
        fmt::format("In round {} (K = {}, Z = {}, T = {}) {}.\n", deviation.round, setup.actions,
                    setup.contexts, setup.horizon, misstatement->cause);
    if (misstatement->error < 0.01) deviation.tolerance_needed = misstatement->error;
  } else {
    deviation.explanation = headline_of(deviation, definition.run.policy().name, setup, actions_);
  }
  deviation.explanation += state_in_words(definition, deviation, actions_);
  if (deviation.tolerance_needed)
    deviation.explanation += fmt::format("\nThis would have passed with --tolerance {}.\n",
                                         rounded_up(*deviation.tolerance_needed * (1 + 1e-6), 2));
  deviation_ = std::move(deviation);
}

void ChanceJudge::weigh(std::size_t number, OpenRun& run, const Round& round,
                        const StatedChances& stated) {
  ChanceRun& definition = run.definition;
  finder_.forecast(definition, draws_for(definition, run.followers));
  finder_.draw_reference(definition, true);
  if (definition.run.phase().rule == Rule::weights) definition.run.chances();
  definition.run.require_values();
  ++progress_.judged_rounds;
  if (definition.run.memory().phase + 1 == definition.run.policy().phases.size())
    progress_.has_reached_last_phase = true;

  check_at_once(definition, round.action, stated);
  patterns_.bet(number, run.recent, definition, round);
  rivals_.bet(run.followers, definition, finder_, round.action);
  if (!deviation_) statements_.bet(stated, definition, round.action);
}

void ChanceJudge::judge(std::size_t number, const Round& round, const StatedChances& stated) {
  OpenRun& run = runs_.at(number);
  ++progress_.rounds;
  const bool is_judged = run.definition.rounds() >= warm_start_;
  advance(run, is_judged && !run.is_lost);
  if (is_judged && (run.is_lost || close_decisions_.in_rule(run.definition.run))) {
    ++progress_.close_rounds;
  } else if (is_judged) {
    weigh(number, run, round, stated);
  }
  run.definition.run.record(round.action, round.context, round.reward);
  run.is_lost = run.is_lost || close_decisions_.in_updates(run.definition.run);
  rivals_.record(run.followers, round);
}

Strings ChanceJudge::findings() const {
  Strings found = patterns_.findings(actions_);
  std::ranges::copy(statements_.findings(), std::back_inserter(found));
  return found;
}

}  // namespace banditcheck
