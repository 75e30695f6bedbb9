// A policy class, and the three checks that banditcheck::conformance offers for it.
#include <banditcheck/checks/conformance/gtest.hpp>
#include <banditcheck/checks/conformance/rapidcheck.hpp>

#include <cmath>

namespace {

class MyUcb {
 public:
  explicit MyUcb(const banditcheck::RunSetup& setup)
      : log_horizon_(std::log(static_cast<double>(setup.horizon))),
        pulls_(setup.actions),
        sums_(setup.actions),
        indices_(setup.actions, std::sqrt(log_horizon_)) {}

  [[nodiscard]] std::size_t choose() const {
    return static_cast<std::size_t>(std::ranges::max_element(indices_) - indices_.begin());
  }

  void observe(std::size_t action, std::size_t /*context*/, double reward) {
    pulls_[action] += 1;
    sums_[action] += reward;
    indices_[action] = sums_[action] / pulls_[action] + std::sqrt(log_horizon_ / pulls_[action]);
  }

 private:
  double log_horizon_;
  std::vector<double> pulls_;
  std::vector<double> sums_;
  std::vector<double> indices_;
};

TEST(MyUcb, ConformsToUcbAndNoOtherScale) {
  EXPECT_TRUE(banditcheck::conforms<MyUcb>("ucb"));
  EXPECT_FALSE(banditcheck::conforms<MyUcb>("ucb:scale=2"));
}

TEST(MyUcb, PlaysOnlyLegalMoves) {
  EXPECT_TRUE(rc::check([] { banditcheck::plays_only_legal_moves<MyUcb>("ucb"); }));
  EXPECT_FALSE(rc::check([] { banditcheck::plays_only_legal_moves<MyUcb>("ucb1"); }));
}

TEST(MyUcb, HasSmallRegret) {
  EXPECT_TRUE(banditcheck::has_regret_at_most<MyUcb>(200, "simpson", 5000));
  EXPECT_FALSE(banditcheck::has_regret_at_most<MyUcb>(10, "simpson", 5000));
  // No policy's regret exceeds 1,000 here, so this bound would check nothing.
  EXPECT_FALSE(banditcheck::has_regret_at_most<MyUcb>(1000, "simpson", 5000));
}

}  // namespace
