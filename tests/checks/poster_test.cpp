#include <cmath>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

class PosterHeavy : public testing::TestWithParam<const char*> {};

TEST_P(PosterHeavy, MatchesTheAuthorsRerunAtEveryPoint) {
  const std::string policy = GetParam();
  int points = 0;
  for (const Strings& row : data_rows("poster-figures.csv")) {
    if (row[1] != policy) continue;
    const Sample regret = simulate(policy, row[0], std::stol(row[2]), 300).regret;
    const double theirs = std::stod(row[4]);
    const double errors = 4 * std::hypot(regret.standard_error(), std::stod(row[5]));
    // The rerun of Corral used a stand-in root finder.
    const double allowed =
        policy == "corral-as-published" ? std::max(errors, 0.03 * theirs) : errors;
    EXPECT_NEAR(regret.mean(), theirs, allowed) << row[0] << " at T = " << row[2];
    ++points;
  }
  EXPECT_EQ(points, 21);
}

INSTANTIATE_TEST_SUITE_P(Policies, PosterHeavy,
                         testing::Values("ucb", "c-ucb", "hac-ucb-star", "c-ucb-2",
                                         "corral-as-published"));

}  // namespace
}  // namespace banditcheck
