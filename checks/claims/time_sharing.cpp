#include <banditcheck/checks/claims/time_sharing.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {
namespace {

struct UnfinishedCase {
  double share_done;
  /// Of its trial, if it had one.
  std::optional<double> seconds;
  const TimedCase* work;
};

/// Spends a tenth of the time to finish the quick cases, and to learn how slow the others are.
/// Those are returned, with the quickest first.
std::vector<UnfinishedCase> after_short_trials(const std::vector<TimedCase>& cases,
                                               const Deadline& deadline) {
  const double seconds = deadline.seconds_left() / 10 / static_cast<double>(cases.size());
  std::vector<UnfinishedCase> unfinished;
  for (const TimedCase& work : cases) {
    // An agent may not repeat its runs, and a second sample would be a second chance of error.
    if (std::holds_alternative<AgentFactory>(work.contender->player)) {
      unfinished.push_back({1 / static_cast<double>(work.horizon), {}, &work});
    } else if (const double done =
                   work.attempt(Deadline(std::min(seconds, deadline.seconds_left())));
               done < 1) {
      unfinished.push_back({done, seconds, &work});
    }
  }
  std::ranges::sort(unfinished, {}, [](const UnfinishedCase& one) {
    return std::tuple(-one.share_done, one.work->horizon, one.work);
  });
  return unfinished;
}

}  // namespace

void share_time(const std::vector<TimedCase>& cases, const Deadline& deadline) {
  if (cases.size() == 1 || std::isinf(deadline.seconds_left())) {
    for (const TimedCase& work : cases) work.attempt(deadline);
    return;
  }
  const std::vector<UnfinishedCase> unfinished = after_short_trials(cases, deadline);
  auto cases_left = static_cast<double>(unfinished.size());
  for (const UnfinishedCase& one : unfinished) {
    const double seconds = deadline.seconds_left() / cases_left--;
    if (!one.seconds || seconds > *one.seconds) one.work->attempt(Deadline(seconds));
  }
}

}  // namespace banditcheck
