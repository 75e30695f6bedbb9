#include <banditcheck/checks/conformance/explain/excerpt.hpp>

#include <algorithm>
#include <ranges>

namespace banditcheck {
namespace {

Episodes starts_within(const std::vector<const Episode*>& runs, Count rounds, bool for_draws) {
  // Draws are costly, and their priors show in short runs.
  const Count fewest = for_draws && runs.size() > 100 ? 16 : 4;
  const Count share = rounds / std::clamp<Count>(std::ssize(runs), 1, fewest);
  Episodes starts;
  for (const Episode* run : runs) {
    const auto actions = static_cast<Count>(run->setup.actions);
    const Count weight =
        std::max<Count>(1, for_draws ? actions * std::min<Count>(actions, 16) / 16 : actions / 12);
    if (rounds < weight && !starts.empty()) break;
    rounds -=
        weight * std::ssize(starts
                                .emplace_back(start_of(
                                    *run, std::max<Count>(10, std::min(rounds, share) / weight)))
                                .rounds);
  }
  return starts;
}

/// A run with one action shows nothing.
std::vector<const Episode*> with_a_choice(const Episodes& runs) {
  std::vector<const Episode*> kept;
  for (const Episode& run : runs) {
    if (run.setup.actions > 1) kept.push_back(&run);
  }
  return kept;
}

}  // namespace

Episodes excerpt_of(const Episodes& runs, Count rounds, bool for_draws) {
  std::vector<const Episode*> order = with_a_choice(runs);
  Random random(0);
  for (std::size_t left = order.size(); left > 1; --left)
    std::swap(order[left - 1], order[random.below(left)]);
  return starts_within(order, rounds, for_draws);
}

Episodes excerpt_of_longest(const Episodes& runs, Count rounds, bool for_draws) {
  std::vector<const Episode*> order = with_a_choice(runs);
  std::ranges::sort(order, {},
                    [](const Episode* run) { return std::pair(-std::ssize(run->rounds), run); });
  return starts_within(order, rounds, for_draws);
}

Episode start_of(const Episode& run, Count rounds) {
  const auto head = [rounds](const auto& all) {
    return std::vector(all.begin(), all.begin() + std::min<Count>(rounds, std::ssize(all)));
  };
  return {run.setup, head(run.rounds), {}, head(run.propensities)};
}

}  // namespace banditcheck
