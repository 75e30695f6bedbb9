#include <banditcheck/checks/conformance/judging/judge.hpp>

#include <algorithm>

namespace banditcheck {

/// The engine that `Schedule` asks. Where a decision is within the tolerance, it keeps the guess
/// or passes the test unless told to take the other branch.
class Judge::Signs {
 public:
  Signs(const Judge& judge, World& world, bool takes_other_branch)
      : judge_(judge), world_(world), takes_other_branch_(takes_other_branch) {}

  bool keeps_guess() {
    const ExactReal margin = judge_.filter(world_).position.keep_margin();
    return decide([&](const Leeway& leeway) { return (margin + leeway.exact).sign() >= 0; });
  }
  void replace_guess() {
    world_.guess = std::make_shared<PreparedGuess>(judge_.policy_, judge_.history_.frequencies());
  }
  bool test_passes() {
    score();
    return decide([&](const Leeway& leeway) { return judge_.filter(world_).test_passes(leeway); });
  }

  void score() {
    if (std::exchange(is_scored_, true)) return;
    world_.scores.compute(judge_.widths_, world_.guess->groups, judge_.rounded_);
  }
  [[nodiscard]] bool was_close() const { return was_close_; }

 private:
  template <class Clears>
  bool decide(const Clears& clears) {
    if (clears(judge_.negative_leeway_)) return true;
    if (!clears(judge_.leeway_)) return false;
    was_close_ = true;
    return !takes_other_branch_;
  }

  const Judge& judge_;
  World& world_;
  bool takes_other_branch_;
  bool is_scored_ = false;
  bool was_close_ = false;
};

Judge::Judge(PolicySpec policy, std::shared_ptr<const PreparedGuess> guess, Count horizon,
             Leniency leniency)
    : policy_(std::move(policy)),
      horizon_(horizon),
      leniency_(std::move(leniency)),
      leeway_(leniency_.tolerance),
      negative_leeway_(-leniency_.tolerance),
      given_guess_(std::move(guess)),
      history_(given_guess_->exact.size(), given_guess_->exact.front().size()),
      rounded_(history_),
      schedule_(policy_, history_.actions.size(), horizon),
      widths_(policy_, history_.actions.size(), history_.contexts.size(), horizon),
      worlds_{{schedule_.opening(), given_guess_}} {
  advance(worlds_.front(), false);
}

Filter Judge::filter(const World& world) const {
  return {world.scores, {policy_, horizon_, world.guess->exact, history_}};
}

bool Judge::allows(const World& world, Action action) const {
  if (history_.rounds < leniency_.warm_start) return true;
  if (world.phase == Phase::fixed) return action == policy_.action;
  if (is_exploring(world.phase)) {
    const auto& tallies = history_.actions;
    if (!leniency_.ties_first) return tallies[action].count < schedule_.quota(world.phase);
    return &tallies[action] == &*std::ranges::min_element(tallies, {}, &Tally::count);
  }
  return leniency_.ties_first ? action == filter(world).first_maximiser(world.phase)
                              : filter(world).is_maximiser(world.phase, action, leeway_);
}

bool Judge::accept(Action played) {
  const auto forbids = [&](const World& world) { return !allows(world, played); };
  if (std::ranges::all_of(worlds_, forbids)) return false;
  if (worlds_.size() > 1) std::erase_if(worlds_, forbids);
  return true;
}

std::vector<Action> Judge::allowed() {
  std::vector<Action> actions;
  for (Action action = 0; action < history_.actions.size(); ++action) {
    const auto allows_it = [&](const World& world) { return allows(world, action); };
    if (std::ranges::any_of(worlds_, allows_it)) actions.push_back(action);
  }
  return actions;
}

// A warm start may overplay some actions. A step still ends only when all have had their quota.
Count Judge::rounds_towards_quota(Phase phase) const {
  if (!is_exploring(phase)) return history_.rounds;
  Count rounds = 0;
  for (const Tally& tally : history_.actions)
    rounds += std::min(tally.count, schedule_.quota(phase));
  return rounds;
}

/// Returns whether a decision was close enough to go either way.
bool Judge::advance(World& world, bool takes_other_branch) {
  Signs signs(*this, world, takes_other_branch);
  const Phase before = world.phase;
  world.phase = schedule_.advance(before, rounds_towards_quota(before), signs);
  if (before == Phase::first_step && world.phase == Phase::second_step) {
    world.phase = schedule_.advance(world.phase, rounds_towards_quota(world.phase), signs);
  }
  if (!is_exploring(world.phase)) signs.score();
  return signs.was_close();
}

void Judge::record(Action action, Context context, const Rational& reward) {
  history_.record(action, context, reward);
  rounded_.rounds = history_.rounds;
  rounded_.actions[action] = RoundedHistory::Cell::of(history_.actions[action]);
  rounded_.contexts[context] = RoundedHistory::Cell::of(history_.contexts[context]);
  if (history_.rounds >= horizon_) return;
  for (std::size_t i = 0, known = worlds_.size(); i < known; ++i) {
    World other{worlds_[i].phase, worlds_[i].guess};
    if (!advance(worlds_[i], false)) continue;
    advance(other, true);
    const auto is_same = [&other](const World& world) {
      return world.phase == other.phase && world.guess == other.guess;
    };
    if (std::ranges::none_of(worlds_, is_same)) worlds_.push_back(std::move(other));
  }
}

}  // namespace banditcheck
