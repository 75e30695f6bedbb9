#include <banditcheck/checks/formula/residue.hpp>
#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/numeric/rounding_mode.hpp>
#include <banditcheck/checks/simulation/formulas/plan.hpp>

#include <gtest/gtest.h>

#include <numbers>

namespace banditcheck {
namespace {

class NoHelp final : public LaneHelp {
  void finish(const Instruction& /*instruction*/, Action /*first*/, unsigned /*lanes*/,
              Context /*context*/) override {}
  void draw(const Instruction& /*instruction*/, Context /*context*/) override {}
};

using LaneOperands = std::array<Enclosure, 3>;

/// `others` fills the other lanes, since some kernels branch on all four.
Enclosure by_kernel(const KernelSet& kernels, const Operation& operation,
                    const LaneOperands& operands, const LaneOperands& others, int rounding) {
  std::array<Block, 4> blocks{};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    blocks.at(i).down = {-operands.at(i).low, -others.at(i).low, -operands.at(i).low,
                         -operands.at(i).low};
    blocks.at(i).up = {operands.at(i).high, others.at(i).high, operands.at(i).high,
                       operands.at(i).high};
  }
  NoHelp help;
  Frame frame{
      .blocks = blocks.data(), .actions = 4, .contexts = 1, .blocks_in_row = 1, .help = &help};
  frame.focus(0, 0);
  const RoundingMode mode(rounding);
  const auto row = [](std::size_t block) {
    return RowPlace{BlockOffset(block), RowPlace::per_action};
  };
  kernels.operation(operation).all({.out = row(3), .in = {row(0), row(1), row(2)}}, frame);
  const Block& out = blocks[3];
  return std::isunordered(out.down[0], out.up[0]) ? Enclosure::unknown()
                                                  : Enclosure{-out.down[0], out.up[0]};
}

Enclosure any_lane_operand(Random& random) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  const double size = random.pick(std::array{
      random.uniform(), random.uniform(), 1 + random.uniform() * 1e-9, 9 * random.uniform(),
      std::ldexp(random.uniform(), static_cast<int>(random.below(2090)) - 1070),
      700 * random.uniform(), static_cast<double>(random.below(5)),
      random.below(8) == 0 ? endless : 0.5});
  const double low = random.below(4) == 0 ? -size : size;
  if (std::isinf(low)) return Enclosure::point(low);
  return {low, low + random.pick(std::array{0.0, 0.0, size * 1e-15, size * 2, random.uniform()})};
}

Precise precise_of(double value) {
  return std::isinf(value) ? Precise::infinity(value > 0 ? 1 : -1)
                           : Precise(Rational::from_double(value));
}

/// Whether the result is right for operands at these ends. An unknown one is never wrong.
bool holds_truth(Op op, const LaneOperands& operands, std::size_t ends, Enclosure result) {
  if (result.is_unknown()) return true;
  const auto end = [&](std::size_t i) {
    return precise_of(((ends >> i) & 1) == 0 ? operands.at(i).low : operands.at(i).high);
  };
  const bool takes_two = op <= Op::equal || op == Op::power || op == Op::kl;
  PreciseArithmetic arithmetic;
  try {
    const Precise truth = op == Op::choose
                              ? end(arithmetic.sign(end(0)) != 0 ? 1 : 2)
                              : arithmetic.apply(op, end(0), takes_two ? end(1) : Precise());
    return arithmetic.compare(precise_of(result.low), truth) <= 0 &&
           arithmetic.compare(truth, precise_of(result.high)) <= 0;
  } catch (const NoValue&) {
    return false;
  }
}

class LaneKernelsHeavy : public testing::TestWithParam<Op> {};

TEST_P(LaneKernelsHeavy, HoldTheTruthAndAreTheSameOnEveryProcessor) {
  const Op op = GetParam();
  Random random(static_cast<std::uint64_t>(op));
  int known = 0;
  int wrong_to_nearest = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const LaneOperands operands{any_lane_operand(random), any_lane_operand(random),
                                any_lane_operand(random)};
    const LaneOperands others =
        trial % 2 == 0 ? operands : LaneOperands{operands[1], operands[2], operands[0]};
    const Enclosure result = by_kernel(best_kernels(), {op}, operands, others, FE_UPWARD);
    const Enclosure plain = by_kernel(plain_kernels(), {op}, operands, others, FE_UPWARD);
    ASSERT_TRUE(result.is_unknown() ? plain.is_unknown()
                                    : result.low == plain.low && result.high == plain.high);
    const std::size_t ends = random.below(8);
    ASSERT_TRUE(holds_truth(op, operands, ends, result))
        << std::hexfloat << operands[0].low << " " << operands[0].high << ", " << operands[1].low
        << " " << operands[1].high << " gave " << result.low << " " << result.high;
    known += result.is_unknown() ? 0 : 1;
    if (wrong_to_nearest == 0 &&
        !holds_truth(op, operands, ends,
                     by_kernel(best_kernels(), {op}, operands, others, FE_TONEAREST)))
      ++wrong_to_nearest;
  }
  EXPECT_GT(known, 150);
  if (op <= Op::divide || op == Op::sqrt) {
    EXPECT_GT(wrong_to_nearest, 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Operations, LaneKernelsHeavy,
                         testing::Values(Op::add, Op::subtract, Op::multiply, Op::divide, Op::min,
                                         Op::max, Op::less, Op::less_equal, Op::equal, Op::choose,
                                         Op::sqrt, Op::abs, Op::floor, Op::ceil, Op::power, Op::log,
                                         Op::exp, Op::kl),
                         [](const auto& named) {
                           return std::to_string(static_cast<int>(named.param));
                         });

TEST(LaneKernels, KeepAPointWhereNothingIsRounded) {
  for (const auto& [op, a, b, truth] :
       std::vector<std::tuple<Op, double, double, double>>{{Op::add, 0.5, 0.25, 0.75},
                                                           {Op::divide, 21, -7, -3},
                                                           {Op::sqrt, 2.25, 0, 1.5},
                                                           {Op::power, 2, 40, 0x1p40},
                                                           {Op::power, -2, -3, -0.125},
                                                           {Op::log, 1, 0, 0},
                                                           {Op::exp, 0, 0, 1}}) {
    const LaneOperands operands{Enclosure::point(a), Enclosure::point(b), {}};
    const Enclosure result = by_kernel(best_kernels(), {op}, operands, operands, FE_UPWARD);
    EXPECT_EQ(result.low, truth);
    EXPECT_EQ(result.high, truth);
  }
}

TEST(LaneKernels, GiveTheSameRootsWhenToldThatNothingIsNegative) {
  const auto root = [](Enclosure a, bool is_told) {
    const Operation operation{.op = Op::sqrt, .are_never_negative = is_told};
    return by_kernel(best_kernels(), operation, {a, a, a}, {a, a, a}, FE_UPWARD);
  };
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const Enclosure a = any_lane_operand(random);
    if (a.low < 0 || std::isinf(a.high)) continue;
    ASSERT_EQ(root(a, true).low, root(a, false).low);
    ASSERT_EQ(root(a, true).high, root(a, false).high);
    ASSERT_TRUE(root({std::nan(""), a.high}, true).is_unknown()) << a.high;
    ASSERT_TRUE(root({a.low, std::nan("")}, true).is_unknown()) << a.low;
  }
  EXPECT_TRUE(root({-1e-9, 1}, false).is_unknown());
}

TEST(Residues, AreTheSameOnlyForEqualNumbers) {
  const auto of = [](const Rational& fraction) { return Residue::of(fraction); };
  const Residue third = Residue::of(1.0) / Residue::of(3.0);
  EXPECT_TRUE((third + third + third).is_same(Residue::of(1.0)));
  EXPECT_TRUE((third - Residue::of(0.5)).is_same(of(Rational(-1, 6))));
  for (const double number : {0.1, -3e200, 5e-324, -7.0}) {
    EXPECT_TRUE(Residue::of(number).is_same(of(Rational::from_double(number))));
    EXPECT_FALSE(Residue::of(number).is_same(Residue::of(std::nextafter(number, 1.0))));
  }
  EXPECT_FALSE(third.is_same(Residue::of(1.0 / 3)));
  EXPECT_EQ((third + third).value(), of(Rational(2, 3)).value());
  EXPECT_NE(third.value(), of(Rational(2, 3)).value());
  const Residue none = third / Residue::of(0.0);
  EXPECT_FALSE(none.is_same(none));
  EXPECT_FALSE((third / none).is_same(Residue::of(0.0)));
}

/// In last places of the result. The tests are linked with the program's own functions.
double error_in_last_places(double result, const Precise& truth) {
  const double difference =
      PreciseArithmetic().apply(Op::subtract, Rational::from_double(result), truth).to_double();
  return std::abs(difference) / (std::nextafter(std::abs(result), 1e308) - std::abs(result));
}

TEST(PortableFunctionsHeavy, ErrByUnderTwoLastPlaces) {
  Random random(1);
  PreciseArithmetic exact;
  for (int trial = 0; trial < 8000; ++trial) {
    const double x = random.pick(
        std::array{std::ldexp(0.5 + random.uniform(), static_cast<int>(random.below(2090)) - 1070),
                   3 * random.uniform(), 1 + (random.uniform() - 0.5) * 1e-7});
    const double y = (random.uniform() - 0.5) * random.pick(std::array{1400.0, 1.9, 1e-7});
    const Precise logarithm = exact.apply(Op::log, Rational::from_double(x));
    ASSERT_LT(error_in_last_places(std::log(x), logarithm), 2) << x;
    ASSERT_LT(error_in_last_places(std::exp(y), exact.apply(Op::exp, Rational::from_double(y))), 2)
        << y;
    const double power = y / std::max(1.0, std::abs(std::log(x)));
    ASSERT_LT(error_in_last_places(std::pow(x, power),
                                   exact.apply(Op::exp, exact.apply(Op::multiply, logarithm,
                                                                    Rational::from_double(power)))),
              2)
        << x << " " << power;
    if (y <= -1) continue;
    ASSERT_LT(
        error_in_last_places(std::log1p(y), exact.apply(Op::log, 1 + Rational::from_double(y))), 2)
        << y;
  }
  EXPECT_GT(
      error_in_last_places(std::numbers::ln2 * (1 + 1e-15), exact.apply(Op::log, Rational(2))), 2);
}

TEST(PortableFunctions, GiveWholeResultsExactly) {
  double power = 1;
  for (int exponent = 0; exponent <= 22; ++exponent, power *= 10) {
    EXPECT_EQ(std::pow(10.0, exponent), power);
    EXPECT_EQ(std::log10(power), exponent);
    EXPECT_EQ(std::pow(-2.0, 45 * exponent - 1),
              -std::ldexp(exponent % 2 == 0 ? 1 : -1, 45 * exponent - 1));
    EXPECT_EQ(std::log2(std::exp2(-48.0 * exponent)), -48 * exponent);
    EXPECT_EQ(std::pow(std::pow(exponent, 4.0), 0.25), exponent);
  }
}

}  // namespace
}  // namespace banditcheck
