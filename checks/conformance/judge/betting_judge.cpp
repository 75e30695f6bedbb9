#include <banditcheck/checks/conformance/judge/betting_judge.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

/// Early rounds show the most about a prior, so they get the closest forecasts that are affordable.
std::size_t draws_for(Ways& ways, const RivalBets::Followers& followers, std::size_t least) {
  const auto betting = static_cast<std::size_t>(std::ranges::count_if(
      followers,
      [&](const RivalBets::Follower& follower) { return follower.next_bet <= ways.rounds(); }));
  if (betting == 0) return 8;
  if (ways.rounds() >= 32) return least;
  return std::clamp(1500 / (ways.front().setup().actions * (betting + 1)), least,
                    LawFinder::most_draws);
}

}  // namespace

BettingJudge::BettingJudge(const Terms& terms, Naming naming, Coverage coverage,
                           std::span<const Mutant> mutants, Slip slip)
    : Judge(terms, std::move(naming), std::move(coverage)),
      finder_(terms.leniency, terms.random(Stream::bets), slip),
      rivals_(mutants, terms.alpha),
      chance_tolerance_(tolerance_),
      statements_(tolerance_) {}

void BettingJudge::allow_rounded_chances(double rounding) {
  chance_tolerance_ = std::max(tolerance_, rounding);
  statements_ = StatementBets(chance_tolerance_);
}

void BettingJudge::note_opened(std::size_t run, const RunSetup& setup) {
  // Each mutant takes as much memory as the definition, so only a few runs at a time have them.
  constexpr std::size_t most_followed = 16;
  bettors_.emplace(run, Bettors{bettors_.size() < most_followed ? rivals_.follow(setup)
                                                                : RivalBets::Followers()});
}

void BettingJudge::note_recorded(std::size_t run, const Round& round) {
  rivals_.record(bettors_.at(run).followers, round);
}

bool BettingJudge::is_possible(Way& way, Action move) {
  FloatRun& run = way.run();
  if (finder_.has_slip()) return run.has_draws() || next_.forecast.chance_of_action(move).high > 0;
  if (run.explore() > 0 || (way.is_blurred() && run.phase().explore)) return true;
  if (!way.allows(move)) return false;
  if (!terms_.leniency.ties_first || run.has_draws() || run.phase().rule == Rule::weights ||
      way.is_blurred())
    return true;
  std::vector moves{move};
  keep_first_of_ties(run, moves);
  return !moves.empty();
}

std::optional<Misstatement> BettingJudge::misstatement_in(Way& way, Action move,
                                                          const StatedChances& stated) {
  if (!stated.of_move && stated.of_each.empty()) return {};
  if (way.run().has_draws()) {
    law_of_way_.reset(way.run().setup().actions, 0, 1);
  } else {
    finder_.find_closed_form(way, law_of_way_);
  }
  return find_misstatement(stated, law_of_way_, move, chance_tolerance_, naming().actions);
}

bool BettingJudge::check_at_once(Ways& ways, Action move, const StatedChances& stated) {
  // A move that one of our own draws gave needs no further look.
  const bool was_drawn =
      ways.all().size() == 1 && !LawFinder::is_wholly_open(ways) && next_.forecast.sure[move] > 0;
  if (ways.keep_if([&](Way& way) {
        return (was_drawn || is_possible(way, move)) && !misstatement_in(way, move, stated);
      }))
    return true;
  Deviation deviation{ways.rounds() + 1, move, {}, ""};
  for (Action action = 0; action < ways.front().setup().actions; ++action) {
    if (std::ranges::any_of(ways.all(), [&](Way& way) { return is_possible(way, action); }))
      deviation.allowed.push_back(action);
  }
  const auto way =
      std::ranges::find_if(ways.all(), [&](Way& one) { return is_possible(one, move); });
  const auto misstatement =
      way == ways.all().end() ? std::nullopt : misstatement_in(*way, move, stated);
  if (misstatement && misstatement->error < 0.01) deviation.tolerance_needed = misstatement->error;
  explain(deviation, misstatement ? way->run() : ways.front(), naming(),
          misstatement ? misstatement->cause : "");
  deviation_ = std::move(deviation);
  return false;
}

Judge::Finding BettingJudge::weigh(std::size_t run, Ways& ways, const Round& round,
                                   const StatedChances& stated) {
  if (LawFinder::is_wholly_open(ways))
    return check_at_once(ways, round.action, stated) ? Finding::unknown : Finding::wrong;
  Bettors& bettors = bettors_.at(run);
  finder_.forecast(ways, draws_for(ways, bettors.followers, rivals_.attention.draws), next_);
  finder_.draw_reference(ways, next_);
  if (ways.front().has_draws()) ways.front().require_values();
  const bool is_legal = check_at_once(ways, round.action, stated);
  patterns_.bet(run, bettors.recent, ways.front().memory().facts, next_, round);
  rivals_.bet(bettors.followers, ways.front().memory(), next_, finder_, round);
  if (!is_legal) return Finding::wrong;
  statements_.bet(stated, next_, round.action);
  return Finding::legal;
}

Strings BettingJudge::findings() const {
  Strings found = patterns_.findings(naming().actions);
  std::ranges::copy(statements_.findings(), std::back_inserter(found));
  return found;
}

}  // namespace banditcheck
