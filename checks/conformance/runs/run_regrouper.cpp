#include <banditcheck/checks/conformance/runs/run_regrouper.hpp>
#include <utility>

namespace banditcheck {

RunRegrouper::RunRegrouper(std::size_t actions, std::size_t contexts, Visitor visitor)
    : visitor_(std::move(visitor)), most_held_(actions * (2 + contexts / 16)) {}

bool RunRegrouper::add(const LoggedRound& round) {
  if (!open_.contains(round.run)) {
    std::vector<HeldRound>& held = held_[round.run];
    if (!round.ends_run && open_.size() >= runs_open_from_the_start && held.size() < most_held_) {
      held.push_back({round.action, round.context, round.reward, round.row, round.line,
                      round.propensity, round.delay, round.features});
      return true;
    }
    for (const auto& [action, context, reward, row, line, propensity, delay, features] : held) {
      if (!visitor_({round.run, round.guess, round.horizon, false, action, context, reward, row,
                     line, propensity, delay, features, round.rewards}))
        return false;
    }
    held_.erase(round.run);
    open_.insert(round.run);
  }
  if (round.ends_run) open_.erase(round.run);
  return visitor_(round);
}

}  // namespace banditcheck
