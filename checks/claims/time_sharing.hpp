#pragma once

#include <banditcheck/checks/agents/contender.hpp>
#include <banditcheck/checks/system/deadline.hpp>

#include <functional>
#include <vector>

namespace banditcheck {

/// One case of a sweep.
struct TimedCase {
  const Contender* contender;
  Count horizon;
  /// Works on it from the start until that deadline, and replaces what an earlier attempt found.
  /// Returns the share of it that was done, which is 1 only if more time would add nothing.
  std::function<double(const Deadline&)> attempt;
};

/// Attempts every case, so that none goes without time because another is slow, and quick ones
/// leave the rest of their share to the others.
void share_time(const std::vector<TimedCase>& cases, const Deadline& deadline);

}  // namespace banditcheck
