#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/conformance/search/control.hpp>

#include "support/helpers.hpp"
#include "support/judging.hpp"

namespace banditcheck {
namespace {

/// Small enough for the sanitizers, which leave out every other search.
TEST(Mutants, UnderDrawsOneNumberIsTakenForAnotherOnlyIfTheyDifferBy15PerCent) {
  const auto has_confusion = [](const std::string& policy) {
    return std::ranges::any_of(derive_mutants(read_policy(policy)), [](const Mutant& mutant) {
      return mutant.description() == "beta(a + total, a + n - total)";
    });
  };
  EXPECT_TRUE(has_confusion("thompson:a=2,b=1.6"));
  EXPECT_FALSE(has_confusion("thompson:a=1.8,b=1.6"));
}

TEST(Control, ASmallSearchPassesRightCodeAndCatchesWrongCode) {
  const Terms terms{read_policy("ucb"), {}, {{2, 2}, {1, 1}, {1, 12}}};
  EXPECT_EQ(verdict_on(plain_code("ucb"), terms).verdict(), "conforms");
  EXPECT_EQ(conform(plain_code("ucb:scale=2"), terms).judgement.verdict(), "deviates");
}

TEST(ControlHeavy, FindsARunAgainstABugThatFewOutcomesExpose) {
  const PolicyFile policy = read_policy("hac-ucb");
  std::vector<Mutant> mutants = derive_mutants(policy);
  std::erase_if(mutants, [](const Mutant& mutant) {
    return !mutant.bug || mutant.bug->name != "tests-all-but-leader";
  });
  ASSERT_EQ(mutants.size(), 1);
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    const Terms terms{.policy = policy, .seed = seed};
    const auto control = exact_control(mutants, terms);
    control->review({}, {});
    EXPECT_TRUE(control->next_scenario()) << seed;
    EXPECT_EQ(control->tally().survivors.size(), 1) << seed;
  }
}

}  // namespace
}  // namespace banditcheck
