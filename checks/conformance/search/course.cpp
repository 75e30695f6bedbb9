#include <banditcheck/checks/conformance/search/course.hpp>

#include <banditcheck/checks/conformance/search/scenario.hpp>

namespace banditcheck {

Course::Course(const RunSetup& setup, const Terms& terms, bool is_played)
    : setup_(setup),
      // Mutants run in doubles, so even at tolerance 0 a close decision cannot be held against
      // them.
      tolerance_(std::max(1e-15, terms.tolerance())),
      warm_start_(terms.leniency.warm_start),
      is_played_(is_played),
      habits_(terms.habits),
      // Nor can a decision that is nearer than the steering comes, since no run would show it.
      nearness_(is_played ? 0 : steering_distance(tolerance_) + float_allowance - tolerance_),
      ways_(std::make_unique<Ways>(terms.policy, setup, tolerance_ + nearness_)) {}

template <class GoOn>
bool Course::stop(Action played, Count rounds, const GoOn& go_on) {
  try {
    ways_->advance();
    if (ways_->is_lost()) return false;
    const bool is_judged = ways_->rounds() >= warm_start_;
    const std::size_t first = is_forbidden_.size();
    is_forbidden_.resize(first + setup_.actions, is_judged);
    const bool fits = !is_judged || ways_->keep_if([&](Way& way) {
      way.list_legal_moves(legal_, float_allowance - nearness_);
      for (const Action action : legal_) is_forbidden_[first + action] = false;
      return !is_played_ || std::ranges::binary_search(legal_, played);
    });
    if (!fits) return false;
    has_left_play_ = has_left_play_ || ways_->front().phase().rule != Rule::play;
    stops_.push_back({pulls_.size(), rounds, is_judged, habits_.takes_turns_in(ways_->front())});
    go_on();
    return true;
  } catch (const std::invalid_argument&) {
    return false;  // A formula has no value there. That is for a real run to find.
  }
}

Course::Course(const Episode& episode, const Terms& terms, bool is_played)
    : Course(episode.setup, terms, is_played) {
  for (const Round& round : episode.rounds) {
    ways_->show(rounds_.emplace_back(round).features);
    if (!stop(round.action, 0, [&] { ways_->record(round); })) break;
  }
  close();
}

bool Course::add(std::span<const FloatRun::Pulls> pulls, Count rounds) {
  pulls_.insert(pulls_.end(), pulls.begin(), pulls.end());
  return stop(pulls.front().action, rounds, [&] { ways_->jump(pulls, rounds); });
}

Course::TieRules Course::forbidden_rules(FloatRun& run, std::size_t first_move,
                                         bool takes_turns) const {
  TieRules rules = 0;
  if (is_forbidden_[first_move + habitual_move(run, false, takes_turns)]) rules |= first_of_ties;
  if (is_forbidden_[first_move + habitual_move(run, true, takes_turns)]) rules |= last_of_ties;
  return rules;
}

Course::TieRules Course::exposes(const Mutant& mutant, TieRules wanted) const {
  FloatRun run = mutant.start(setup_);
  TieRules exposed = 0;
  std::size_t first_pull = 0;
  std::size_t first_move = 0;
  auto next_round = rounds_.begin();
  for (const auto& [end_of_pulls, rounds, is_judged, takes_turns] : stops_) {
    const std::span pulls = std::span(pulls_).subspan(first_pull, end_of_pulls - first_pull);
    if (rounds == 0) run.show(next_round->features);
    run.advance();
    if (is_judged) {
      if (is_played_ && run.shortfall(rounds == 0 ? next_round->action : pulls.front().action) >
                            tolerance_ + float_allowance)
        return both_tie_rules;
      exposed |= forbidden_rules(run, first_move, takes_turns);
      if ((exposed & wanted) == wanted) break;
    }
    // A jump would spoil its books, and not the definition's.
    if (rounds > 1 && mutant.keeps_own_state) break;
    if (rounds == 0) {
      run.record(*next_round++);
    } else {
      run.jump(pulls, rounds);
    }
    first_pull = end_of_pulls;
    first_move += setup_.actions;
  }
  return exposed;
}

}  // namespace banditcheck
