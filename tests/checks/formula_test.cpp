#include <banditcheck/checks/formula/bound.hpp>
#include <banditcheck/checks/formula/doubles.hpp>
#include <banditcheck/checks/formula/precise.hpp>
#include <numbers>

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

TEST(Bounds, HaveTheUsualPrecedenceAndFunctions) {
  constexpr double pi = std::numbers::pi;
  for (const auto& [text, value] : std::vector<std::pair<std::string, double>>{
           {"-2^2", -4},
           {"2^3^2", 512},
           {"2^-1*4", 2},
           {"2^-K^2", 1.0 / 512},
           {"8/4/2", 1},
           {"8-4-2", 2},
           {"1+2*3^2", 19},
           {"6/-2*3", -9},
           {".25+3.+1e-2", 3.26},
           {"1+1<3", 1},
           {"1||1&&0", 1},
           {"K!=3||K>=4", 0},
           {"K<2 ? 5 : K>5 ? 6 : 7", 7},
           {"1 ? 2 : 3+4", 2},
           {"ln(_e)+log(_e^2)+log2(8)+log10(T)", 9},
           {"rint(2.5)+10*rint(-2.5)", -17},
           {"sign(-3)+10*sign(0)+100*sign(K)", 99},
           {"sum(1,2,6)+avg(1,2,6)", 12},
           {"min(3,1,2)+max(3,5,4)+abs(-2)+sqrt(9)+exp(0)", 12},
           {"atan2(1,-1)", 3 * pi / 4},
           {"sin(_pi/6)+cos(_pi)+tan(_pi/4)", 0.5},
           {"asin(1)+acos(0)+atan(1)", 5 * pi / 4},
           {"sinh(ln(2))+cosh(ln(2))+tanh(ln(2))", 2.6},
           {"exp(asinh(0.75)+acosh(1.25)+atanh(0.6))", 8}}) {
    EXPECT_NEAR(value_of_bound(text), value, 1e-14) << text;
  }
  EXPECT_EQ(value_of_bound("_pi"), pi);
}

TEST(Bounds, KeepTheirValuesWhenPrintedAndReadAgain) {
  const Sizes sizes = some_sizes();
  const auto value_of = [&sizes](const std::string& text) -> std::optional<double> {
    const Bound bound(text);
    try {
      return bound(sizes);
    } catch (const std::invalid_argument&) {
      return {};
    }
  };
  Random random(1);
  int finite = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const std::string text = (trial % 4 == 0 ? "-" : "") + random_formula(random, 3);
    const auto value = value_of(text);
    finite += value ? 1 : 0;
    EXPECT_EQ(value_of(to_text(parse_formula(text))), value) << text;
  }
  EXPECT_GT(finite, 1000);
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
  // The normal quantiles of these tails are 1, 6 and 37, where the expansion begins at these
  // shapes.
  for (const auto& [z, shape] : {std::pair{1.0, 1e7}, {6.0, 1.8e7}, {37.0, 6.845e8}}) {
    const double tail = std::erfc(z / std::numbers::sqrt2) / 2;
    for (const double ratio : {1.01, 3.0, 100.0, 1e7}) {
      const auto quantile = [&, size = shape](double factor) {
        return beta_quantile(size * factor, size * factor * ratio, tail, true);
      };
      EXPECT_NEAR(quantile(1 - 1e-11), quantile(1 + 1e-11), beta_quantile_error);
    }
  }
  EXPECT_NEAR(beta_quantile(2, 1, 0.25, false), 0.5, beta_quantile_error);
}

}  // namespace

}  // namespace banditcheck
