#include <gtest/gtest.h>
#include <banditcheck/checks/pooling/fitting/cell_bets.hpp>
#include <banditcheck/checks/pooling/fitting/cell_bounds.hpp>
#include <banditcheck/checks/pooling/fitting/recent_actions.hpp>
#include <support/pilots.hpp>

namespace banditcheck {
namespace {

/// Whether a test of the totals alone, at 0.1%, finds action 0 unlike the rest of context 0.
bool fools_a_test_of_totals(const GeneratedLog& log) {
  std::array<Frequency, 2> seen{};
  for (const auto& [action, context, value] : log) {
    if (context != 0) continue;
    ++seen[action == 0 ? 0 : 1].trials;
    seen[action == 0 ? 0 : 1].hits += value > 0 ? 1 : 0;
  }
  return log_likelihood_ratio(seen[0], seen[1]) > 5.4;
}

TEST(FitHeavy, FalseAlarmsAreRareUnderAdaptivePoliciesDriftAndHeavyTails) {
  int alarms = 0;
  int naive_alarms = 0;
  for (std::size_t number = 0; number < 72; ++number) {
    const GeneratedLog log = benign_log(number, 3000);
    const LogStudy study = study_of(log, 1e-6);
    EXPECT_FALSE(study.difference) << number;
    EXPECT_FALSE(trend_of_log(number) == Trend::steady && study.drift) << number;
    EXPECT_TRUE(trend_of_log(number) != Trend::jump_at_the_launch || study.drift) << number;
    alarms += study.least_alpha <= 0.1 ? 1 : 0;
    naive_alarms += fools_a_test_of_totals(log) ? 1 : 0;
  }
  EXPECT_LE(alarms, 7);
  EXPECT_GT(naive_alarms, 7);
}

/// The most that the bettors on action 0 can expect, over every policy and every time to stop, when
/// the event's chance in a row is `chance(row, action)`.
struct WorstPolicy {
  static constexpr int rows = 7;
  std::function<double(int, std::size_t)> chance;

  [[nodiscard]] long double mean_wealth(int row, const RecentActions& recent,
                                        const CellBets& bets) const {
    long double most = bets.wealth(0);
    for (std::size_t action = 0; row < rows && action < 2; ++action) {
      long double mean = 0;
      for (const double hit : {0.0, 1.0}) {
        RecentActions later = recent;
        CellBets grown = bets;
        const std::array events{Surprise{0.3, hit - 0.3}};
        later.add(action, [&](std::size_t weighed, double weight) {
          if (weighed == 0) grown.add(weight, events);
        });
        mean += (hit > 0 ? chance(row, action) : 1 - chance(row, action)) *
                mean_wealth(row + 1, later, grown);
      }
      most = std::max(most, mean);
    }
    return most;
  }
};

TEST(Fit, NoPolicyCanExpectTheBetsToGainUnderDrift) {
  const auto worst = [](const std::function<double(int, std::size_t)>& chance) {
    return WorstPolicy{chance}.mean_wealth(0, RecentActions(1), {});
  };
  for (const auto& path :
       std::vector<std::array<double, WorstPolicy::rows>>{{0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5},
                                                          {1, 1, 1, 1, 1, 1, 1},
                                                          {0, 0, 0, 1, 1, 1, 1},
                                                          {1, 1, 0, 0, 0, 1, 1},
                                                          {0, 0, 1, 1, 0, 0, 0},
                                                          {0.2, 0.5, 0.2, 0.5, 0.2, 0.5, 0.2}}) {
    EXPECT_LE(worst([&](int row, std::size_t) { return path[static_cast<std::size_t>(row)]; }), 1);
  }
  EXPECT_GT(worst([](int, std::size_t action) { return action == 0 ? 1.0 : 0.0; }), 1);
}

TEST(FitHeavy, OneOddCellIsFoundAndNamed) {
  Random random(1);
  int found = 0;
  for (int log = 0; log < 100; ++log) {
    const LogStudy study = study_of(log_with_one_odd_cell(random), 1e-6);
    EXPECT_GE(largest_difference_allowed(study.counts, 1e-6), 0.2);
    if (const auto& seen = study.difference) {
      ++found;
      EXPECT_EQ(std::pair(seen->context, seen->first), (std::pair<Context, Action>(0, 0)));
    }
  }
  EXPECT_GE(found, 95);
}

TEST(FitHeavy, HalvedBasketsAreFoundOnAnyScale) {
  Random random(1);
  GeneratedLog log = revenue_log(0.5, random);
  const LogStudy study = study_of(log, 1e-6);
  EXPECT_TRUE(study.difference);
  for (GeneratedRow& row : log) row.value = 1e-9 * std::sqrt(row.value) - 1e-8;
  EXPECT_EQ(study_of(log, 1e-6).least_alpha, study.least_alpha);
  EXPECT_FALSE(study_of(revenue_log(1, random), 0.1).difference);
}

TEST(Fit, RowsComeBackInOrderOfTimeFromManyBatches) {
  Random random(1);
  Timeline timeline;
  std::vector<double> times(140'000);
  for (double& time : times) {
    time = static_cast<double>(random.below(50'000));
    timeline.add({time, random.bits(), 0, 0, -time});
  }
  timeline.close();
  std::vector<double> found;
  timeline.for_each([&found](const TimedRow& row) { found.push_back(-row.value); });
  std::ranges::sort(times);
  EXPECT_EQ(found, times);
}

TEST(FitHeavy, AdviceIsGivenOftenAndIsRight) {
  constexpr Count horizon = 100'000;
  int advised = 0;
  for (std::size_t number = 0; number < 6; ++number) {
    Random random(1, 0, number);
    const Environment truth = pilot_environment(number, random);
    const LogStudy study = study_of(pilot_log(truth, Logger::uniform, 20'000, random), 1e-6);
    const Advice advice = advise(study, horizon, {});
    if (!advice.policy) continue;
    ++advised;
    EXPECT_FALSE(is_wrong_choice(*advice.policy, truth, horizon)) << number;
  }
  EXPECT_GE(advised, 3);
}

}  // namespace

}  // namespace banditcheck
