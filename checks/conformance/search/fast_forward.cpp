#include <banditcheck/checks/conformance/search/fast_forward.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

#include <algorithm>

namespace banditcheck {

std::vector<Action> FastForward::movers() {
  if (!takes_turns()) return {run_.choice(habits_.takes_last)};
  std::vector<Action> actions;
  for (Action action = 0; action < run_.setup().actions; ++action) {
    if (run_.phase().rule != Rule::play || run_.values()[action] != 0) actions.push_back(action);
  }
  if (habits_.takes_last) std::ranges::reverse(actions);
  if (!habits_.takes_turns_in(run_) && !actions.empty()) actions.resize(1);
  return actions;
}

Count FastForward::longest_stride(double share_of_plays) const {
  constexpr Count unlimited = std::numeric_limits<Count>::max();
  if (!takes_turns()) return 1 + static_cast<Count>(share_of_plays);
  if (run_.phase().rule != Rule::play) return unlimited;
  // The clock, where it names the action, or outcomes within a stride could end an action's turn.
  const Reads reads = run_.policy().graph[run_.phase().value].reads;
  if (reads.any_of({Input::round}) && reads.any_of({Input::action})) return 1;
  return only_counts_plays(run_.policy(), run_.memory().phase)
             ? unlimited
             : 1 + static_cast<Count>(share_of_plays / 8);
}

Count FastForward::stride(double share, std::size_t last_phase) {
  const FloatRun::Memory before = run_.memory();
  const Count left = run_.setup().horizon - before.facts.rounds - 1;
  const std::vector<Action> actions = movers();
  const bool is_play = takes_turns();
  const auto plays_of = [&before](Action action) { return before.facts.actions[action].count; };
  const Action first = actions.empty() ? 0 : std::ranges::min(actions, {}, plays_of);
  if (left <= 0 || actions.empty()) return 0;
  length_ = std::clamp<Count>(
      std::min(left / std::ssize(actions), longest_stride(share * plays_of(first))), 1, length_);

  for (bool has_shrunk = false;; length_ /= 2, has_shrunk = true) {
    pulls_.clear();
    for (const Action action : length_ == 1 ? std::vector{first} : actions)
      outcomes_(action, length_, pulls_);
    const Count rounds = length_ == 1 ? 1 : length_ * std::ssize(actions);
    if (rounds == 1) {
      const FloatRun::Pulls pull{first, pulls_.front().context, pulls_.front().mean};
      run_.jump({&pull, 1}, 1);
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
