#include <banditcheck/checks/experiments/cut_runs.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <fmt/format.h>

namespace banditcheck {

bool no_run_can_finish(const Contender& contender, Count horizon, const Effort& effort) {
  return !contender.can_leap() && horizon > effort.max_steps;
}

std::string why_no_run_can_finish(Count horizon, const Effort& effort) {
  return fmt::format(
      "no run can finish, since this policy takes a step for each of its {} rounds, and "
      "--max-steps is {}",
      short_count(horizon), short_count(effort.max_steps));
}

std::string cure_for_cut_runs(const Contender& contender, Count horizon, const Effort& effort) {
  if (contender.can_leap()) return "Try a higher --max-steps, or a shorter --horizon.";
  return fmt::format(
      "Try a --horizon of at most {}, or --max-steps {} if there is time to play every round.",
      short_count(effort.max_steps), short_count(horizon));
}

Count steps_of_a_glance(const Contender& contender, std::size_t actions, Count runs) {
  const bool is_slow_to_ask = contender.is_program || contender.plays_alone;
  return (is_slow_to_ask ? 100'000 : 10'000'000 / static_cast<Count>(actions)) / runs;
}

}  // namespace banditcheck
