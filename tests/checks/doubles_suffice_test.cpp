#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/doubles_suffice.hpp>

#include <gtest/gtest.h>

namespace banditcheck {
namespace {

bool is_played_in_doubles(const std::string& name, std::size_t actions, Count horizon) {
  const auto guess = std::make_shared<Table>(actions, Row{Rational(1, 3), Rational(2, 3)});
  return doubles_suffice(Setting(read_policy(name), guess, horizon));
}

TEST(DoublesSuffice, ForTheRandomisedCatalogueAtEveryHorizon) {
  for (const char* name :
       {"uniform", "epsilon-greedy", "softmax", "exp3", "thompson", "gaussian-thompson", "c-ts"}) {
    for (const Count horizon : {Count{1}, Count{10'000}, Count{1'000'000'000'000'000}}) {
      EXPECT_TRUE(is_played_in_doubles(name, 2, horizon)) << name << " " << horizon;
      EXPECT_TRUE(is_played_in_doubles(name, 1000, horizon)) << name << " " << horizon;
    }
  }
}

TEST(DoublesSuffice, NotForOptionsThatOutrunThem) {
  for (const char* name :
       {"epsilon-greedy:initial=1e-400", "softmax:temperature=1e-20", "exp3:rate=1e20",
        "thompson:b=0.01", "thompson:a=1e19", "c-ts:warm=(1e17+t)-1e17"})
    EXPECT_FALSE(is_played_in_doubles(name, 2, 1000)) << name;
}

}  // namespace
}  // namespace banditcheck
