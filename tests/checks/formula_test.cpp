#include <muParser.h>
#include <banditcheck/checks/formula/bound.hpp>
#include <banditcheck/checks/formula/doubles.hpp>
#include <banditcheck/checks/formula/precise.hpp>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

Sizes some_sizes() {
  const Environment environment =
      named_environment("needle:actions=3,gap=1/8,decoy=0", 1000).environment;
  return Sizes({environment, "", 1000});
}

double value_of_bound(const std::string& text) { return Bound(text)(some_sizes()); }

/// A formula of the kind that the first release read, with no chain of comparisons.
std::string random_formula(Random& random, int depth) {
  if (depth == 0)
    return random.pick(
        std::array{"T", "K", "L", "s", "epsilon", "2", "0.5", ".25", "3.", "1e-2", "_pi", "_e"});
  const auto part = [&] {
    return random_formula(random, static_cast<int>(random.below(static_cast<std::size_t>(depth))));
  };
  const std::string first = part();
  const std::string second = part();
  switch (random.below(7)) {
    case 0:
      return random.pick(Strings{"sqrt", "log", "ln", "log2", "log10", "exp", "abs", "sign", "rint",
                                 "atan", "tanh", "cos"}) +
             "(" + first + ")";
    case 1:
      return random.pick(Strings{"min", "max", "sum", "avg", "atan2"}) + "(" + first + "," +
             second + ")";
    case 2:
      return "(" + first + random.pick(Strings{"<", "<=", ">", ">=", "!="}) + second +
             random.pick(Strings{"", " && K>2", " || K<2"}) + ")";
    case 3:
      return "(K<" + first + " ? " + second + " : K>5 ? 1 : " + part() + ")";
    case 4:
      return first + random.pick(Strings{"*-", "^-", "/-"}) + "(" + second + ")";
    default:
      return first + random.pick(Strings{"+", "-", "*", "/", "^"}) + second;
  }
}

TEST(Bounds, KeepTheValuesThatMuParserGave) {
  Sizes sizes = some_sizes();
  mu::Parser oracle;
  for (const auto& [name, value] : {std::pair{"T", &sizes.T},
                                    {"K", &sizes.K},
                                    {"L", &sizes.L},
                                    {"s", &sizes.s},
                                    {"epsilon", &sizes.epsilon}})
    oracle.DefineVar(name, value);
  Random random(1);
  int compared = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const std::string text = (trial % 4 == 0 ? "-" : "") + random_formula(random, 3);
    oracle.SetExpr(text);
    const double expected = oracle.Eval();
    if (!std::isfinite(expected)) continue;
    ++compared;
    EXPECT_NEAR(Bound(text)(sizes), expected, 1e-9 * (1 + std::abs(expected))) << text;
    EXPECT_EQ(Bound(to_text(parse_formula(text)))(sizes), Bound(text)(sizes)) << text;
  }
  EXPECT_GT(compared, 1000);
}

TEST(Bounds, ChainComparisonsAndRangeOverActions) {
  EXPECT_EQ(value_of_bound("2 <= K <= 4"), 1);
  EXPECT_EQ(value_of_bound("2 <= T <= 4"), 0);
  EXPECT_EQ(value_of_bound("min(1000, 1/epsilon)"), 1000);
  EXPECT_EQ(value_of_bound("sum_a(gap > 0 ? 1/gap : 0) + max_a(mean)"), 4 + 8 + 0.75);
  EXPECT_TRUE(refuses([] { Bound("1/gap"); }, "sum_a"));
}

TEST(Formulas, AreRefusedWithThePlaceAndTheCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"2 K", "position 3: expected an operator"},
           {"sqr(T)", "did you mean \"sqrt\""},
           {"kl(T)", "takes 2"},
           {"K > 1 and T > 1", "&&"},
           {"1 +", "the formula ends"},
           {std::string(300, '(') + "1", "200 levels"},
           {std::string(20'001, '1'), "20,000"},
           {join(Strings(2000, "1"), "+"), "1,000 operations"}}) {
    EXPECT_TRUE(refuses([&written = text] { Bound{written}; }, cause));
  }
}

/// For every operation, the precise value at a point of a box lies in the enclosure of the box.
TEST(Enclosures, HoldThePreciseValueOrOwnThatThereMayBeNone) {
  Random random(1);
  const auto draw = [&random] {
    const double value =
        random.pick(std::array{0.0, 1.0, 2.0, -3.0, 0.5, 1e-200, 1e200, random.uniform(),
                               random.uniform(), 40 * random.uniform() - 10});
    const auto width = [&] { return random.pick(std::array{0.0, 0.0, 1e-9, 0.3}); };
    return std::pair(value, Enclosure{value - width(), value + width()});
  };
  int known = 0;
  for (int trial = 0; trial < 6000; ++trial) {
    const auto op =
        static_cast<Op>(static_cast<int>(Op::add) + trial % (static_cast<int>(Op::kl_upper) - 1));
    const auto [a, around_a] = draw();
    const auto [b, around_b] = draw();
    const Enclosure box = apply(op, around_a, around_b, around_a);
    if (op == Op::choose || box.is_unknown() || box.largest_size() > 1e300) continue;
    ++known;
    const Enclosure truth = PreciseArithmetic()
                                .apply(op, Rational::from_double(a), Rational::from_double(b))
                                .enclosure();
    // A root is found only to 2⁻²⁰⁰, which near 0 is wider than the box.
    const double slack = op == Op::kl_upper ? 1e-59 : 0;
    EXPECT_TRUE(box.low <= truth.low + slack && truth.high - slack <= box.high)
        << static_cast<int>(op) << " of " << a << " and " << b;
    const double plain = apply(op, a, b, a);
    EXPECT_NEAR(plain, truth.low, 1e-12 * (1 + std::abs(plain)))
        << static_cast<int>(op) << " of " << a << " and " << b;
  }
  EXPECT_GT(known, 3000);
}

TEST(PreciseNumbers, CountOnlyTheTiesThatTheyCannotDecide) {
  PreciseArithmetic arithmetic;
  const auto root = [&](int square) { return arithmetic.apply(Op::sqrt, Rational(square)); };
  EXPECT_EQ(arithmetic.compare(root(2), root(2)), 0);
  EXPECT_EQ(arithmetic.compare(root(9), Rational(3)), 0);
  EXPECT_EQ(
      arithmetic.compare(arithmetic.apply(Op::add, root(2), Rational(1, power(10, 60))), root(2)),
      1);
  EXPECT_EQ(arithmetic.open_ties, 0);
  EXPECT_EQ(arithmetic.compare(arithmetic.apply(Op::add, root(2), root(2)), root(8)), 0);
  EXPECT_EQ(arithmetic.open_ties, 1);

  const Precise level = Rational(1, 50);
  const Precise upper = arithmetic.apply(Op::kl_upper, Rational(1, 3), level);
  EXPECT_LT(arithmetic.apply(Op::subtract, arithmetic.apply(Op::kl, Rational(1, 3), upper), level)
                .enclosure()
                .largest_size(),
            1e-50);
}

TEST(BetaQuantile, IsSmoothWhereItsMethodChanges) {
  EXPECT_NEAR(beta_quantile(1e7, 3e7, 1e-9, true), beta_quantile(1e7 + 1e-6, 3e7, 1e-9, true),
              beta_quantile_error);
  EXPECT_NEAR(beta_quantile(2, 1, 0.25, false), 0.5, beta_quantile_error);
}

}  // namespace

}  // namespace banditcheck
