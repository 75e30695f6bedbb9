#include <banditcheck/checks/experiments/independence.hpp>

namespace banditcheck {

bool depends_on_earlier_runs(std::uint64_t late_moves, const Replay& in_fresh_process,
                             const Replay& in_same_process) {
  // A program that seldom uses its entropy makes the usual moves in most replays. It would have to
  // make them in all the fresh ones and miss them in half of the others: a chance below 3 in
  // 10,000.
  constexpr int replays = 16;
  const std::uint64_t fresh_moves = in_fresh_process();
  if (fresh_moves == late_moves) return false;
  for (int replay = 1; replay < replays; ++replay) {
    if (in_fresh_process() != fresh_moves) return false;
  }
  int differences = 0;
  for (int replay = 0; replay < replays && 2 * differences < replays; ++replay) {
    differences += in_same_process() != fresh_moves ? 1 : 0;
  }
  return 2 * differences >= replays;
}

}  // namespace banditcheck
