#include <banditcheck/checks/conformance/search/fast_forward.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

#include <algorithm>

namespace banditcheck {

std::vector<Action> FastForward::movers() {
  if (!takes_turns()) return {run_.choice(takes_last_)};
  std::vector<Action> actions;
  for (Action action = 0; action < run_.setup().actions; ++action) {
    if (run_.phase().rule != Rule::play || run_.values()[action] != 0) actions.push_back(action);
  }
  if (takes_last_) std::ranges::reverse(actions);
  return actions;
}

Count FastForward::stride(double share, std::size_t last_phase) {
  const FloatRun::Memory before = run_.memory();
  const Count left = run_.setup().horizon - before.facts.rounds - 1;
  const std::vector<Action> actions = movers();
  const bool is_play = takes_turns();
  const auto plays_of = [&before](Action action) { return before.facts.actions[action].count; };
  const Action first = actions.empty() ? 0 : std::ranges::min(actions, {}, plays_of);
  if (left <= 0 || actions.empty()) return 0;
  if (!is_play) length_ = std::min(length_, 1 + static_cast<Count>(share * plays_of(first)));
  // Outcomes within a stride could have ended an action's turn.
  if (run_.phase().rule == Rule::play && !only_counts_plays(run_.policy(), before.phase))
    length_ = std::min(length_, 1 + static_cast<Count>(share * plays_of(first) / 8));
  // And so could the clock, where it names the action.
  const Reads reads = run_.policy().graph[run_.phase().value].reads;
  if (run_.phase().rule == Rule::play && reads.any_of({Input::round}) &&
      reads.any_of({Input::action}))
    length_ = 1;
  length_ = std::clamp<Count>(left / std::ssize(actions), 1, length_);

  for (bool has_shrunk = false;; length_ /= 2, has_shrunk = true) {
    pulls_.clear();
    for (const Action action : length_ == 1 ? std::vector{first} : actions)
      outcomes_(action, length_, pulls_);
    const Count rounds = length_ == 1 ? 1 : length_ * std::ssize(actions);
    if (rounds == 1) {
      run_.record(first, pulls_.front().context, pulls_.front().mean);
    } else {
      run_.jump(pulls_, rounds);
    }
    run_.advance(last_phase);
    if (rounds == 1 || (run_.memory().phase == before.phase && (!is_play || movers() == actions))) {
      if (!has_shrunk) length_ *= 2;
      return rounds;
    }
    run_.resume(before);
  }
}

}  // namespace banditcheck
