#pragma once

#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/policies/round.hpp>
#include <banditcheck/reference/environment.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace banditcheck {

struct LoggedRound {
  /// Tells apart runs that may be interleaved.
  std::size_t run;
  /// Runs with the same guess may share one table.
  const std::shared_ptr<const Table>& guess;
  Count horizon;
  bool ends_run;
  Action action;
  Context context;
  const Rational& reward;
  /// Where it stands in a file, if it comes from one: among the rounds, and among the lines.
  Count row = 0;
  Count line = 0;
  /// The chance stated for the move.
  std::optional<double> propensity = {};
  /// As in `Round`.
  Count delay = 0;
  SharedFeatures features = {};
  /// Of its whole log.
  RewardRange rewards = {};

  [[nodiscard]] Round in_doubles() const {
    return {action, context, reward.to_double(), delay, features};
  }
  /// Of its run.
  [[nodiscard]] RunSetup setup() const {
    RunSetup made = make_setup(*guess, horizon);
    made.rewards = rewards;
    made.features = features ? features->size : 0;
    return made;
  }
};

/// Goes through all that an implementation did, until the visitor returns false. It can be called
/// again, and need hold nothing in memory.
using Log = std::function<void(const std::function<bool(const LoggedRound&)>&)>;

}  // namespace banditcheck
