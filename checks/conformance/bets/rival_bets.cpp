#include <banditcheck/checks/conformance/bets/rival_bets.hpp>
#include <utility>

namespace banditcheck {

RivalBets::RivalBets(std::span<const Mutant> mutants, double alpha)
    : mutants_(mutants),
      alpha_(alpha),
      on_mutants_(mutants.size() * tie_rules.size() * duel_stakes.size()),
      against_(mutants.size() * tie_rules.size(), Purse(duel_stakes.size())),
      is_refuted_(mutants.size()),
      is_retired_(mutants.size()) {}

bool RivalBets::is_excluded(std::size_t mutant, TieRule rule) const {
  return is_refuted_[mutant] || against_[team_of(mutant, rule)].total() * alpha_ >= 1;
}

bool RivalBets::is_excluded(std::size_t mutant) const {
  return std::ranges::all_of(tie_rules, [&](TieRule rule) { return is_excluded(mutant, rule); });
}

double RivalBets::wealth_on(std::size_t mutant) const {
  constexpr std::size_t bettors = tie_rules.size() * duel_stakes.size();
  return std::ranges::max(std::span(on_mutants_.wealths()).subspan(mutant * bettors, bettors));
}

RivalBets::Followers RivalBets::follow(const RunSetup& setup) const {
  Followers followers;
  for (std::size_t mutant = 0; mutant < mutants_.size(); ++mutant) {
    if (!is_retired_[mutant]) followers.push_back({mutant, {mutants_[mutant], setup}});
  }
  return followers;
}

/// Returns how far its forecast is from the definition's.
double RivalBets::bet_on(Follower& follower, const NextMove& definition, LawFinder& finder,
                         Action move) {
  Rival& rival = follower.policy;
  finder.forecast(rival);
  bool has_reference = false;
  double greatest_distance = 0;
  // On the rival and against it. Without ties, all tie rules pay the same.
  std::optional<std::pair<double, double>> payoffs;
  for (const TieRule rule : tie_rules) {
    if (is_excluded(follower.mutant, rule)) continue;
    if (!payoffs || !rival.next.reference().ties.empty() || !rival.next.forecast.ties.empty()) {
      const double distance = duel_.set_rival(rival.next.forecast, rule);
      greatest_distance = std::max(greatest_distance, distance);
      if (distance < 1e-12 && rival.next.forecast.ties.empty()) break;
      if (distance < 1e-12) continue;
      if (!std::exchange(has_reference, true)) finder.draw_reference(rival);
      payoffs = {duel_.payoff_against(definition.reference(), move),
                 duel_.payoff_against_rival(rival.next.reference(), rule, move)};
    }
    const std::size_t team = team_of(follower.mutant, rule);
    settle_stakes(on_mutants_, team, payoffs->first);
    against_[team].begin_round();
    settle_stakes(against_[team], 0, payoffs->second);
  }
  return greatest_distance;
}

void RivalBets::bet(Followers& followers, const FloatRun::Memory& now, const NextMove& definition,
                    LawFinder& finder, const Round& round) {
  const Action move = round.action;
  const Count rounds = now.facts.rounds;
  on_mutants_.begin_round();
  if (!followers.empty()) duel_.set_definition(definition.forecast);
  for (Follower& follower : followers) {
    follower.policy.run.show(round.features);
    follower.policy.run.advance();
    const std::size_t ahead = follower.policy.run.memory().phase - now.phase;
    const bool rests =
        std::exchange(follower.phases_ahead, ahead) == ahead && rounds < follower.next_bet;
    if (rests || is_retired_[follower.mutant]) continue;
    const double distance = bet_on(follower, definition, finder, move);
    if (FloatRun& run = follower.policy.run;
        refuting_shortfall_ && !leaves_to_chance(run) && run.shortfall(move) > *refuting_shortfall_)
      is_refuted_[follower.mutant] = true;
    const bool may_rest =
        attention.may_rest && follower.policy.next.forecast.draws > 0 && distance < 0.04;
    follower.rest = may_rest ? std::min(2 * follower.rest + 1, rounds / 16) : 0;
    follower.next_bet = rounds + 1 + follower.rest;
    if (is_excluded(follower.mutant)) retire(follower.mutant);
  }
}

void RivalBets::record(Followers& followers, const Round& round) const {
  std::erase_if(followers,
                [this](const Follower& follower) { return is_retired_[follower.mutant]; });
  if (!followers.empty() && followers.front().policy.run.memory().facts.rounds >= attention.rounds)
    followers.clear();
  for (Follower& follower : followers) {
    follower.policy.run.show(round.features);
    follower.policy.run.advance();
    follower.policy.run.record(round);
  }
}

}  // namespace banditcheck
