#pragma once

#include <banditcheck/checks/conformance/runs/episode.hpp>

namespace banditcheck {

/// Plays the environment's part in one run.
class Opponent {
 public:
  virtual ~Opponent() = default;

  /// Those of the next round. Null if the run has none.
  virtual SharedFeatures features() = 0;
  /// Appends that round. It may also change an earlier outcome that is delayed until now.
  virtual void respond(Action played, std::vector<Round>& rounds) = 0;
  /// Whether the rest of the run would show nothing new.
  [[nodiscard]] virtual bool is_finished() const = 0;
};

}  // namespace banditcheck
