#include <banditcheck/reference/benign.hpp>
#include <banditcheck/theorems/catalogue.hpp>
#include <banditcheck/theorems/trade_off.hpp>

#include <set>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

Environment named(const std::string& text, Count horizon = 10'000) {
  return named_environment(text, horizon).environment;
}

TEST(Witnesses, SimpsonHasGapOneFifthAtEverySize) {
  for (const std::string contexts : {"1", "2", "3", "8"}) {
    const Environment environment = named("simpson:actions=3,contexts=" + contexts);
    EXPECT_EQ(environment.gaps(), (Row{Rational(1, 5), Rational(1, 5), 0}));
    EXPECT_FALSE(is_benign(environment));
  }
}

TEST(Witnesses, AreBenignWhereTheTheoremsNeedIt) {
  for (const char* text : {"misled", "needle:actions=5", "separate:actions=5", "poster-benign"}) {
    EXPECT_TRUE(is_benign(named(text))) << text;
  }
  for (const char* text : {"masked", "needle:actions=3,decoy=0", "poster-confounded"}) {
    EXPECT_FALSE(is_benign(named(text))) << text;
  }
}

TEST(Witnesses, HaveTheStatedParameters) {
  EXPECT_EQ(named("misled:epsilon=0.04").guess_error(), Rational(1, 25));
  EXPECT_EQ(named("misled:guess=exact").guess_error(), 0);
  EXPECT_EQ(named("masked", 100).gaps().front(), Rational(3, 16));
  EXPECT_NEAR(named("needle").gaps().front().to_double(), 0.042919320525787, 1e-15);
}

TEST(NeedlePair, RecognisesOnlyWhatTheTheoremCovers) {
  EXPECT_TRUE(NeedlePair::of(named("needle:actions=3,gap=1/8,decoy=1")).has_value());
  for (const char* text : {"needle:actions=3,gap=1/7,decoy=1", "needle:gap=1/8,decoy=0",
                           "needle:actions=3,gap=1/8", "simpson:actions=3"}) {
    EXPECT_FALSE(NeedlePair::of(named(text)).has_value()) << text;
  }
}

TEST(Catalogue, IdsAreUniqueAndControlsAreOfTheSameKind) {
  std::set<std::string> ids;
  for (const Claim& claim : all_claims()) {
    EXPECT_TRUE(ids.insert(claim.id).second) << claim.id;
    EXPECT_EQ(claim.trial.index(), claim.control.index()) << claim.id;
  }
}

}  // namespace
}  // namespace banditcheck
