#pragma once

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
};

/// Goes through all that an implementation did, until the visitor returns false. It can be called
/// again, and need hold nothing in memory.
using Log = std::function<void(const std::function<bool(const LoggedRound&)>&)>;

}  // namespace banditcheck
