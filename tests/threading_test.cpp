#include <banditcheck/checks/system/parallel.hpp>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

TEST(Threads, DoNotChangeTheNumbers) {
  for (const char* policy : {"ucb", "c-ucb-2", "hac-ucb", "corral"}) {
    const auto with = [policy](unsigned threads, std::uint64_t seed) {
      return simulate(policy, "poster-confounded:actions=4", 2000, 24,
                      {.seed = seed, .threads = threads});
    };
    EXPECT_TRUE(with(1, 1) == with(3, 1)) << policy;
    EXPECT_FALSE(with(3, 1) == with(3, 2)) << policy;
  }
}

TEST(Threads, DrawLeapsIndependently) {
  const auto with = [](unsigned threads) {
    return simulate("hac-ucb", "simpson", 1'000'000'000'000'000, 8, {.threads = threads});
  };
  EXPECT_TRUE(with(1) == with(4));
}

TEST(Threads, PassOnTheEarliestFailure) {
  std::atomic<bool> stop = false;
  const auto fail_from_five = [](Count item, unsigned /*worker*/) {
    if (item >= 5) throw std::invalid_argument("item " + std::to_string(item));
  };
  EXPECT_TRUE(refuses([&] { for_each_in_parallel(100, 4, stop, fail_from_five); }, "item 5"));
}

}  // namespace
}  // namespace banditcheck
