// Each precise operation against plain MPFR, with eight times as many bits.

#include <mpfr.h>
#include <banditcheck/checks/formula/precise.hpp>
#include <banditcheck/checks/formula/special_functions.hpp>
#include <banditcheck/checks/statistics/clopper_pearson.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

class LongFloat {
 public:
  LongFloat(double value = 0) {
    mpfr_init2(&value_, 8 * Precise::bits);
    mpfr_set_d(&value_, value, MPFR_RNDN);
  }
  explicit LongFloat(const Rational& value) : LongFloat() {
    mpfr_set_q(&value_, value.gmp().get_mpq_t(), MPFR_RNDN);
  }
  LongFloat(const LongFloat& other) : LongFloat() { *this = other; }
  LongFloat& operator=(const LongFloat& other) {
    if (this != &other) mpfr_set(&value_, &other.value_, MPFR_RNDN);
    return *this;
  }
  ~LongFloat() { mpfr_clear(&value_); }

  LongFloat through(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) const {
    LongFloat result;
    function(&result.value_, &value_, MPFR_RNDN);
    return result;
  }
  LongFloat with(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t),
                 const LongFloat& other) const {
    LongFloat result;
    function(&result.value_, &value_, &other.value_, MPFR_RNDN);
    return result;
  }
  friend LongFloat operator+(const LongFloat& a, const LongFloat& b) { return a.with(mpfr_add, b); }
  friend LongFloat operator-(const LongFloat& a, const LongFloat& b) { return a.with(mpfr_sub, b); }
  friend LongFloat operator*(const LongFloat& a, const LongFloat& b) { return a.with(mpfr_mul, b); }
  friend LongFloat operator/(const LongFloat& a, const LongFloat& b) { return a.with(mpfr_div, b); }
  bool operator<(const LongFloat& other) const { return mpfr_less_p(&value_, &other.value_) != 0; }
  bool operator==(const LongFloat& other) const {
    return mpfr_equal_p(&value_, &other.value_) != 0;
  }

  [[nodiscard]] double rough() const { return mpfr_get_d(&value_, MPFR_RNDN); }
  [[nodiscard]] bool is_infinite() const { return mpfr_inf_p(&value_) != 0; }
  [[nodiscard]] bool is_too_long_to_write() const {
    return mpfr_regular_p(&value_) != 0 && std::abs(mpfr_get_exp(&value_)) > 100'000;
  }
  [[nodiscard]] Rational fraction() const {
    mpq_class exact;
    mpfr_get_q(exact.get_mpq_t(), &value_);
    return {exact.get_num(), exact.get_den()};
  }

 private:
  __mpfr_struct value_{};
};

constexpr double boundless = std::numeric_limits<double>::infinity();
constexpr double no_truth = std::numeric_limits<double>::quiet_NaN();

bool is_outside_unit(const LongFloat& p) { return p < 0 || LongFloat(1) < p; }

LongFloat true_kl(const LongFloat& p, const LongFloat& q) {
  if (is_outside_unit(p) || is_outside_unit(q)) return no_truth;
  const auto term = [](const LongFloat& from, const LongFloat& to) {
    return from == 0 ? from : from * (from / to).through(mpfr_log);
  };
  return term(p, q) + term(1 - p, 1 - q);
}

LongFloat true_kl_upper(const LongFloat& p, const LongFloat& level) {
  if (is_outside_unit(p) || level < 0) return no_truth;
  LongFloat low = p;
  LongFloat high = 1;
  for (int halving = 0; halving < 300 && !(level == 0); ++halving) {
    const LongFloat middle = (low + high) / 2;
    (level < true_kl(p, middle) ? high : low) = middle;
  }
  return low;
}

LongFloat truth_of(Op op, const LongFloat& a, const LongFloat& b) {
  switch (op) {
    case Op::add:
      return a + b;
    case Op::subtract:
      return a - b;
    case Op::multiply:
      return a * b;
    case Op::divide:
      return b == 0 ? no_truth : a / b;
    case Op::min:
      return a.with(mpfr_min, b);
    case Op::max:
      return a.with(mpfr_max, b);
    case Op::less:
      return a < b ? 1 : 0;
    case Op::less_equal:
      return b < a ? 0 : 1;
    case Op::equal:
      return a == b ? 1 : 0;
    case Op::sqrt:
      return a.through(mpfr_sqrt);
    case Op::abs:
      return a < 0 ? 0 - a : a;
    case Op::floor:
      return a.through(mpfr_rint_floor);
    case Op::ceil:
      return a.through(mpfr_rint_ceil);
    case Op::power:
      return a == 0 && b < 0 ? no_truth : a.with(mpfr_pow, b);
    case Op::log:
      return a == 0 ? no_truth : a.through(mpfr_log);
    case Op::exp:
      return a.through(mpfr_exp);
    case Op::kl:
      return true_kl(a, b);
    case Op::kl_upper:
      return true_kl_upper(a, b);
    default:
      return a;
  }
}

struct TwoWays {
  Precise precise;
  LongFloat truth;
};

/// A fraction, an interval or an infinity, often at an edge of some operation.
TwoWays awkward_number(Random& random) {
  const auto two_to = [](unsigned long exponent) { return Rational(power(2, exponent)); };
  Rational size = random.pick(std::vector<Rational>{
      0, 1, 2, 3, 139, Rational(1, 2), Rational::from_double(random.uniform()),
      Rational::from_double(random.uniform()), Rational::from_double(50 * random.uniform()),
      1 + 1 / two_to(100), 1 - 1 / two_to(100), 1 + 1 / two_to(300), 1 / two_to(60),
      1 / two_to(1400), two_to(53) + 1, two_to(200) + 1, two_to(254), two_to(1400)});
  if (random.below(4) == 0) size = -size;
  const std::size_t kind = random.below(12);
  if (kind == 0) return {Precise::infinity(size < 0 ? -1 : 1), size < 0 ? -boundless : boundless};
  if (kind < 7) return {size, LongFloat(size)};
  PreciseArithmetic arithmetic;
  const Op op = kind < 11 ? Op::multiply : Op::add;
  const Rational square = random.pick(std::vector{Rational(1, 2), Rational(3, 4)});
  return {arithmetic.apply(op, size, arithmetic.apply(Op::sqrt, square)),
          truth_of(op, LongFloat(size), LongFloat(square).through(mpfr_sqrt))};
}

bool holds_the_truth(const Precise& result, const LongFloat& truth) {
  if (truth.is_infinite() || result.infinite() != 0)
    return truth.is_infinite() && result.infinite() == (truth < 0 ? -1 : 1);
  const Rational value = truth.fraction();
  if (result.is_fraction()) return abs(result.fraction() - value) <= abs(value) / power(2, 280);
  return PreciseArithmetic().compare(result, value) == 0;
}

class PreciseOperation : public testing::TestWithParam<Op> {};

TEST_P(PreciseOperation, HoldsTheTruthUnlessItCountsATie) {
  const Op op = GetParam();
  const bool is_unary = (op >= Op::sqrt && op <= Op::ceil) || op == Op::log || op == Op::exp;
  Random random(1, static_cast<std::uint64_t>(op));
  int held = 0;
  int controls_rejected = 0;
  for (int trial = 0; trial < (op == Op::kl_upper ? 150 : 600); ++trial) {
    const TwoWays a = awkward_number(random);
    const TwoWays b = is_unary ? TwoWays{} : awkward_number(random);
    SCOPED_TRACE(fmt::format("trial {}: {} and {}", trial, a.truth.rough(), b.truth.rough()));
    mpfr_clear_flags();
    const LongFloat truth = truth_of(op, a.truth, b.truth);
    if (mpfr_overflow_p() != 0 || mpfr_underflow_p() != 0 || truth.is_too_long_to_write()) continue;
    PreciseArithmetic arithmetic;
    std::optional<Precise> result;
    try {
      result = arithmetic.apply(op, a.precise, b.precise);
    } catch (const NoValue&) {
      // An interval is not known to be whole, which a negative base needs.
      EXPECT_TRUE(std::isnan(truth.rough()) || arithmetic.open_ties > 0 ||
                  (op == Op::power && a.truth < 0 && !b.precise.is_fraction()));
    }
    if (!result || arithmetic.open_ties > 0) continue;
    ASSERT_FALSE(std::isnan(truth.rough()));
    EXPECT_TRUE(holds_the_truth(*result, truth));
    ++held;
    const LongFloat wrong = truth.is_infinite() ? 0 : truth + (truth == 0 ? 1 : truth) * 1e-40;
    controls_rejected += holds_the_truth(*result, wrong) ? 0 : 1;
  }
  EXPECT_GT(held, 25);
  EXPECT_GT(controls_rejected, held * 3 / 4);
}

INSTANTIATE_TEST_SUITE_P(Each, PreciseOperation,
                         testing::Values(Op::add, Op::subtract, Op::multiply, Op::divide, Op::min,
                                         Op::max, Op::less, Op::less_equal, Op::equal, Op::sqrt,
                                         Op::abs, Op::spread, Op::floor, Op::ceil, Op::power,
                                         Op::log, Op::exp, Op::kl, Op::kl_upper),
                         [](const auto& one) {
                           return std::to_string(static_cast<int>(one.param));
                         });

TEST(PreciseNumbers, AreRightAtTheEdges) {
  PreciseArithmetic arithmetic;
  const auto to_the = [&](const Precise& base, const Precise& exponent) {
    return arithmetic.apply(Op::power, base, exponent);
  };
  const Precise whole = arithmetic.apply(Op::floor, arithmetic.apply(Op::exp, Rational(139)));
  EXPECT_EQ(whole.fraction(), Rational(LongFloat(139).through(mpfr_exp).fraction().floor()));
  EXPECT_EQ(to_the(1 + power_of_ten(-30), Precise::infinity(1)).infinite(), 1);
  EXPECT_TRUE(to_the(1 - power_of_ten(-30), Precise::infinity(1)).is_same({}));

  const mpfr_exp_t usual_least = mpfr_get_emin();
  const Precise tiny = to_the(Rational(1, 2), Rational(2'000'000'000));
  EXPECT_EQ(arithmetic.compare({}, tiny), -1);
  EXPECT_EQ(arithmetic.compare(tiny, to_the(Rational(1, 2), Rational(2'000'000'001))), 1);
  const Precise one = arithmetic.apply(Op::multiply, tiny, to_the(Rational(4), power_of_ten(9)));
  EXPECT_TRUE(holds_the_truth(one, 1));
  EXPECT_EQ(one.to_double(), 1);
  EXPECT_EQ(mpfr_get_emin(), usual_least);
  EXPECT_EQ(arithmetic.open_ties, 0);

  // Past even the widest exponents, a sign is owned to be open.
  EXPECT_EQ(arithmetic.sign(to_the(Rational(1, 2), power_of_ten(30))), 0);
  EXPECT_EQ(arithmetic.open_ties, 1);
}

TEST(PreciseNumbers, TellApartSumsOfFractionsTooLongToKeep) {
  PreciseArithmetic arithmetic;
  const Rational tiny(1, power(3, 170'000));
  EXPECT_EQ(arithmetic.compare(arithmetic.apply(Op::add, Rational(1), tiny + 2),
                               arithmetic.apply(Op::add, Rational(1), tiny + 1)),
            1);
}

/// The chance that a beta law with a whole second shape stays below x.
LongFloat true_beta_mass(double a, int b, const LongFloat& x) {
  LongFloat term = x.with(mpfr_pow, a);
  LongFloat sum = 0;
  for (int j = 1; j <= b; ++j) {
    sum = sum + term;
    term = term * (LongFloat(a) + (j - 1)) / j * (1 - x);
  }
  return sum;
}

/// Whether the quantile of such a law is in `x`, or else that of its mirror image, the law of 1 −
/// x.
bool holds_quantile(Enclosure x, double a, int b, double tail, bool is_upper, bool is_mirrored) {
  const LongFloat low = is_mirrored ? 1 - LongFloat(x.high) : x.low;
  const LongFloat high = is_mirrored ? 1 - LongFloat(x.low) : x.high;
  const LongFloat mass = is_upper != is_mirrored ? 1 - LongFloat(tail) : tail;
  return !x.is_unknown() && !(mass < true_beta_mass(a, b, low)) &&
         !(true_beta_mass(a, b, high) < mass);
}

TEST(BetaQuantile, HoldsTheTruthForExtremeShapesAndChances) {
  Random random(1);
  for (int trial = 0; trial < 600; ++trial) {
    const double a = random.pick(std::array{1e-300, 1e-9, 0.01, 0.5, 1.0, 7.0, 7e12, 1e200,
                                            std::pow(10.0, 6 * random.uniform()),
                                            std::pow(10.0, 20 * random.uniform())});
    const int b = trial % 20 == 0 ? 2263 : random.pick(std::array{1, 2, 7, 39, 41, 150});
    const double tail =
        random.pick(std::array{5e-324, 1e-290, 1e-30, 1e-9, 0.5, 1 - 1e-15, random.uniform(),
                               std::exp(-700 * random.uniform())});
    const bool is_upper = random.below(2) == 0;
    const bool is_mirrored = random.below(2) == 0;
    const Rational first = Rational::from_double(is_mirrored ? b : a);
    const Rational second = Rational::from_double(is_mirrored ? a : b);
    const Enclosure x = PreciseArithmetic()
                            .apply(is_upper ? Op::beta_upper_quantile : Op::beta_quantile, first,
                                   second, Rational::from_double(tail))
                            .enclosure();
    SCOPED_TRACE(fmt::format("{} {} {} {} {}", a, b, tail, is_upper, is_mirrored));
    EXPECT_TRUE(holds_quantile(x, a, b, tail, is_upper, is_mirrored));
    if (a < 1) continue;
    EXPECT_LT(x.high - x.low, 3 * beta_quantile_error);
    const double shift = x.low < 0.5 ? 1e-11 : -1e-11;
    EXPECT_FALSE(
        holds_quantile({x.low + shift, x.high + shift}, a, b, tail, is_upper, is_mirrored));
  }
}

TEST(SpecialFunctions, HaveValuesAtTheirExtremes) {
  EXPECT_NEAR(beta_quantile(1e300, 3e300, 1e-300, false), 0.25, beta_quantile_error);
  const Interval chance = clopper_pearson(7, 13, 2e-290);
  EXPECT_NEAR(chance.low / std::pow(1e-290 / 1716, 1.0 / 7), 1, 1e-8);  // C(13, 7)·p⁷ = α/2.
  Random random(1);
  int ones = 0;
  for (int draw = 0; draw < 1000; ++draw) ones += random.beta(3e-320, 1e-320) == 1 ? 1 : 0;
  EXPECT_NEAR(ones, 750, 70);
}

}  // namespace
}  // namespace banditcheck
