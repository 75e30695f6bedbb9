#include <mpfi.h>
#include <array>
#include <banditcheck/checks/formula/doubles.hpp>
#include <banditcheck/checks/formula/precise.hpp>
#include <cmath>
#include <functional>
#include <optional>

namespace banditcheck {

struct Precise::Ball {
  Ball() {
    // MPFR keeps constants for each thread, which would leak when the thread ends.
    thread_local const std::unique_ptr<const char, void (*)(const char*)> cache(
        "", [](const char* /*none*/) { mpfr_free_cache(); });
    mpfi_init2(&value, bits);
  }
  Ball(const Ball&) = delete;
  Ball& operator=(const Ball&) = delete;
  ~Ball() { mpfi_clear(&value); }

  __mpfi_struct value{};
  /// It is this fraction plus a number of this origin. So two sums that differ only in their
  /// fractions are told apart, however close they are.
  Rational offset;
  std::uint64_t origin_of_rest = 0;
};

namespace {

/// While it lives, this thread's MPFR has exponents up to ±2⁶². Its usual range ends near
/// 0.5^1e9, and a program that links us may have narrowed it.
class WidestExponents {
 public:
  WidestExponents() {
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
  }
  WidestExponents(const WidestExponents&) = delete;
  WidestExponents& operator=(const WidestExponents&) = delete;
  ~WidestExponents() {
    mpfr_set_emin(least_);
    mpfr_set_emax(most_);
  }

 private:
  mpfr_exp_t least_ = mpfr_get_emin();
  mpfr_exp_t most_ = mpfr_get_emax();
};

std::uint64_t origin_of(Op op, std::uint64_t a, std::uint64_t b = 0, std::uint64_t c = 0) {
  const std::array<std::uint64_t, 4> words{static_cast<std::uint64_t>(op), a, b, c};
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(words.data()), sizeof words});
}

Residue unknown_of(Op op, std::uint64_t a, std::uint64_t b = 0, std::uint64_t c = 0) {
  return Residue::of_whole(origin_of(op, a, b, c));
}

/// `fill` sets the interval. One that overflowed has no value.
template <class Fill>
Precise new_ball(Residue residue, const Fill& fill,
                 const std::function<void(Precise::Ball&)>& amend = {}) {
  const WidestExponents range;
  auto ball = std::make_shared<Precise::Ball>();
  fill(&ball->value);
  ball->origin_of_rest = residue.hash();
  if (amend) amend(*ball);
  if (mpfi_bounded_p(&ball->value) == 0) throw NoValue();
  return {std::move(ball), residue};
}

Precise through(int (*function)(mpfi_ptr, mpfi_srcptr), Op op, const Precise& a) {
  return new_ball(unknown_of(op, a.origin()),
                  [&](mpfi_ptr out) { function(out, &a.ball()->value); });
}

std::size_t length_of(const Rational& value) {
  return mpz_sizeinbase(value.numerator().get_mpz_t(), 2) +
         mpz_sizeinbase(value.denominator().get_mpz_t(), 2);
}

/// Past this many bits, a fraction gives way to an interval.
constexpr std::size_t longest_fraction = 1 << 18;

std::optional<Rational> exact_root(const Precise& value, unsigned long degree) {
  if (!value.is_fraction()) return {};
  Integer above;
  Integer below;
  if (mpz_root(above.get_mpz_t(), value.fraction().numerator().get_mpz_t(), degree) == 0 ||
      mpz_root(below.get_mpz_t(), value.fraction().denominator().get_mpz_t(), degree) == 0)
    return {};
  return Rational(above, below);
}

template <class Number>
Number of_fractions(Op op, const Number& a, const Number& b) {
  if (op == Op::add) return a + b;
  if (op == Op::subtract) return a - b;
  return op == Op::multiply ? a * b : a / b;
}

/// Such as x + 0 and x/x, which keep a value as narrow as it is.
std::optional<Precise> by_identity(Op op, const Precise& a, const Precise& b) {
  const Precise zero;
  if (op == Op::add && a.is_same(zero)) return b;
  if ((op == Op::add || op == Op::subtract) && b.is_same(zero)) return a;
  if (op == Op::divide && a.is_same(b)) return Rational(1);
  return {};
}

/// Of a sum of an interval and any number, or of a product of an interval and a fraction.
void keep_offset(Op op, const Precise& a, const Precise& b, Precise::Ball& result) {
  if (a.is_fraction() && b.is_fraction()) return;
  if (op != Op::add && (op != Op::multiply || a.is_fraction() == b.is_fraction())) return;
  const auto one = (a.is_fraction() ? b : a).ball();
  const Precise& other = a.is_fraction() ? a : b;
  const Rational& fraction = other.is_fraction() ? other.fraction() : other.ball()->offset;
  if (length_of(one->offset) + length_of(fraction) >= longest_fraction) return;
  result.offset = of_fractions(op, one->offset, fraction);
  if (op == Op::multiply) {
    result.origin_of_rest = origin_of(op, one->origin_of_rest, other.origin(), 1);
  } else {
    result.origin_of_rest =
        other.is_fraction() ? one->origin_of_rest
                            : origin_of(op, one->origin_of_rest, other.ball()->origin_of_rest, 1);
  }
}

/// `value` must be above 0. A fraction near 1 would lose its digits if it were rounded first.
Precise logarithm(const Precise& value) {
  if (value.is_same(Rational(1))) return {};
  if (!value.is_fraction() || abs(value.fraction() - 1) > Rational(1, 2))
    return through(mpfi_log, Op::log, value);
  return new_ball(unknown_of(Op::log, value.origin()), [&](mpfi_ptr out) {
    mpfi_log1p(out, &Precise(value.fraction() - 1).ball()->value);
  });
}

/// 1 for an odd number, 2 for an even one, and 1/2 for any other.
double parity_of(const Precise& exponent) {
  if (!exponent.is_fraction() || exponent.fraction().denominator() != 1) return 0.5;
  return exponent.fraction().numerator() % 2 == 0 ? 2 : 1;
}

Precise truth_value(bool holds) { return Rational(holds ? 1 : 0); }

}  // namespace

Precise Precise::infinity(int sign) {
  Precise value;
  value.infinite_ = sign;
  return value;
}

std::shared_ptr<const Precise::Ball> Precise::ball() const {
  if (ball_) return ball_;
  const WidestExponents range;
  auto ball = std::make_shared<Ball>();
  mpfi_set_q(&ball->value, fraction_.gmp().get_mpq_t());
  return ball;
}

Residue Precise::residue() const { return is_fraction() ? Residue::of(fraction_) : residue_; }

std::uint64_t Precise::origin() const {
  if (ball_) return residue_.value();
  return origin_of(Op::number, std::hash<std::string>()(fraction_.gmp().get_str(32)),
                   static_cast<std::uint64_t>(infinite_));
}

bool Precise::is_same(const Precise& other) const {
  if (ball_ || other.ball_) return residue().is_same(other.residue());
  return infinite_ == other.infinite_ && fraction_ == other.fraction_;
}

Enclosure Precise::enclosure() const {
  if (infinite_ != 0) return Enclosure::point(to_double());
  const WidestExponents range;
  const auto held = ball();
  return {mpfr_get_d(&held->value.left, MPFR_RNDD), mpfr_get_d(&held->value.right, MPFR_RNDU)};
}

double Precise::to_double() const {
  if (infinite_ != 0) return infinite_ * std::numeric_limits<double>::infinity();
  const WidestExponents range;
  return mpfi_get_d(&ball()->value);
}

Precise Precise::middle() const {
  if (infinite_ != 0) return *this;
  return new_ball(unknown_of(Op::spread, origin()), [this](mpfi_ptr out) {
    mpfi_mid(&out->left, &ball()->value);
    mpfr_set(&out->right, &out->left, MPFR_RNDN);
  });
}

Precise Precise::rounded() const {
  constexpr long kept_bits = 230;
  return new_ball(residue(), [this](mpfi_ptr out) {
    Ball centre;
    mpfi_mid(&centre.value.left, &ball()->value);
    mpfr_set(&centre.value.right, &centre.value.left, MPFR_RNDN);
    mpfi_interv_si(out, -1, 1);
    mpfi_mul_2si(out, out, -kept_bits);
    mpfi_add_ui(out, out, 1);
    mpfi_mul(out, out, &centre.value);
  });
}

int PreciseArithmetic::sign(const Precise& value) {
  if (value.infinite() != 0) return value.infinite();
  if (value.is_fraction()) return value.fraction().sign();
  const WidestExponents range;
  if (mpfi_is_strictly_pos(&value.ball()->value) != 0) return 1;
  if (mpfi_is_strictly_neg(&value.ball()->value) != 0) return -1;
  ++open_ties;
  return 0;
}

int PreciseArithmetic::compare(const Precise& a, const Precise& b) {
  if (a.is_same(b)) return 0;
  if (a.infinite() != b.infinite()) return a.infinite() > b.infinite() ? 1 : -1;
  if (!a.is_fraction() && !b.is_fraction() && a.ball()->origin_of_rest == b.ball()->origin_of_rest)
    return (a.ball()->offset - b.ball()->offset).sign();
  return sign(basic(Op::subtract, a, b));
}

/// Beside an infinity little of a number matters. So a plain one stands in for it, and doubles know
/// the rules.
Precise PreciseArithmetic::with_infinity(Op op, const Precise& a, const Precise& b) {
  if (op == Op::power && a.infinite() < 0 && b.infinite() == 0 && !b.is_fraction())
    throw NoValue();  // An interval cannot say whether it is odd.
  const auto stand_in = [&](const Precise& value, bool is_first) -> double {
    if (value.infinite() != 0) return value.to_double();
    if (op == Op::add || op == Op::subtract) return 0;
    if (op != Op::power) return sign(value);
    if (!is_first) return sign(value) * parity_of(value);
    return std::ldexp(sign(value), compare(apply(Op::abs, value), Rational(1)));
  };
  const double result = banditcheck::apply(op, stand_in(a, true), stand_in(b, false), 0.0);
  if (std::isnan(result)) throw NoValue();
  return std::isinf(result) ? Precise::infinity(result > 0 ? 1 : -1)
                            : Rational::from_double(result);
}

/// The four operations, on finite numbers.
Precise PreciseArithmetic::basic(Op op, const Precise& a, const Precise& b) {
  if (op == Op::divide && sign(b) == 0) throw NoValue();
  if (a.is_fraction() && b.is_fraction() &&
      length_of(a.fraction()) + length_of(b.fraction()) < longest_fraction) {
    return of_fractions(op, a.fraction(), b.fraction());
  }
  if (auto result = by_identity(op, a, b)) return *result;
  constexpr std::array functions{mpfi_add, mpfi_sub, mpfi_mul, mpfi_div};
  const auto function =
      functions.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::add));
  const Residue residue = of_fractions(op, a.residue(), b.residue());
  if (residue.is_same(Residue::of_whole(0))) return {};
  return new_ball(
      residue, [&](mpfi_ptr out) { function(out, &a.ball()->value, &b.ball()->value); },
      [&](Precise::Ball& ball) { keep_offset(op, a, b, ball); });
}

Precise PreciseArithmetic::power(const Precise& base, const Precise& exponent) {
  const int base_sign = sign(base);
  if (base_sign == 0) {
    if (sign(exponent) < 0) throw NoValue();
    return truth_value(sign(exponent) == 0);
  }
  const Rational& ratio = exponent.fraction();
  if (base_sign < 0) {
    if (!exponent.is_fraction() || ratio.denominator() != 1) throw NoValue();
    return basic(Op::multiply, Rational(ratio.numerator() % 2 == 0 ? 1 : -1),
                 power(basic(Op::subtract, {}, base), exponent));
  }
  if (exponent.is_fraction() && ratio.denominator() <= 1000 &&
      abs(ratio.numerator()) * length_of(base.fraction()) < longest_fraction) {
    if (const auto root = exact_root(base, ratio.denominator().get_ui())) {
      const unsigned long times = Integer(abs(ratio.numerator())).get_ui();
      const Rational size(banditcheck::power(root->numerator(), times),
                          banditcheck::power(root->denominator(), times));
      return ratio < 0 ? 1 / size : size;
    }
  }
  return apply(Op::exp, basic(Op::multiply, exponent, apply(Op::log, base)));
}

Precise PreciseArithmetic::floor(const Precise& value) {
  if (value.is_fraction()) return Rational(value.fraction().floor());
  const WidestExponents range;
  const auto& ends = value.ball()->value;
  Precise whole_ends = new_ball(unknown_of(Op::floor, value.origin()), [&](mpfi_ptr out) {
    mpfr_floor(&out->left, &ends.left);
    mpfr_floor(&out->right, &ends.right);
    if (mpfr_zero_p(&out->right) != 0) mpfr_set_zero(&out->right, -1);  // As MPFI writes it.
  });
  // From here on the ends are too coarse to be neighbours, and may be too long to write out.
  if (whole_ends.enclosure().largest_size() > std::ldexp(1, Precise::bits)) return whole_ends;
  Integer low;
  Integer high;
  mpfr_get_z(low.get_mpz_t(), &ends.left, MPFR_RNDD);
  mpfr_get_z(high.get_mpz_t(), &ends.right, MPFR_RNDD);
  if (high - low > 1) return whole_ends;
  // It is taken for the one whole number that its interval holds.
  if (high != low && !value.is_same(Rational(high))) ++open_ties;
  return Rational(high);
}

void PreciseArithmetic::require_chance(const Precise& p) {
  if (sign(p) < 0 || compare(p, Rational(1)) > 0) throw NoValue();
}

Precise PreciseArithmetic::kl(const Precise& p, const Precise& q) {
  require_chance(p);
  require_chance(q);
  const auto term = [this](const Precise& from, const Precise& to) -> Precise {
    if (sign(from) == 0) return {};
    if (sign(to) == 0) return Precise::infinity(1);
    return basic(Op::multiply, from, apply(Op::log, basic(Op::divide, from, to)));
  };
  const auto rest = [this](const Precise& chance) {
    return basic(Op::subtract, Rational(1), chance);
  };
  return apply(Op::add, term(p, q), term(rest(p), rest(q)));
}

Precise PreciseArithmetic::kl_upper(const Precise& p, const Precise& level) {
  require_chance(p);
  if (sign(level) < 0) throw NoValue();
  if (sign(level) == 0) return p;
  if (level.infinite() > 0 || compare(p, Rational(1)) == 0) return Rational(1);

  PreciseArithmetic trial;  // The signs that it cannot decide are no ties of the formula.
  const auto excess = [&](const Precise& q) {
    return trial.apply(Op::subtract, trial.kl(p, q), level);
  };
  const auto is_above = [&](const Precise& q) {
    return trial.compare(q, p) > 0 && trial.sign(excess(q)) > 0;
  };
  const auto is_below = [&](const Precise& q) {
    return trial.compare(q, p) < 0 || trial.sign(excess(q)) < 0;
  };
  const Enclosure start = banditcheck::apply(Op::kl_upper, p.enclosure(), level.enclosure(), {});
  Precise low = Rational::from_double(start.is_unknown() ? 0 : start.low);
  Precise high = Rational::from_double(start.is_unknown() ? 1 : start.high);
  const Precise step = Rational(1, banditcheck::power(2, 200));
  for (int round = 0; round < Precise::bits; ++round) {
    // Newton's method from above, or halving while kl is still infinite there.
    const Precise error = excess(high);
    const Precise spread =
        trial.basic(Op::multiply, high, trial.basic(Op::subtract, Rational(1), high));
    const Precise fall =
        error.infinite() > 0
            ? trial.basic(Op::divide, trial.basic(Op::subtract, high, low), Rational(2))
            : trial.basic(Op::divide, trial.basic(Op::multiply, error, spread),
                          trial.basic(Op::subtract, high, p));
    const Precise next = trial.basic(Op::subtract, high, fall).middle();
    if (is_above(next)) {
      high = next;
    } else if (error.infinite() > 0 && is_below(next)) {
      low = next;
    }
    if (trial.compare(fall, step) > 0 && (high.is_same(next) || low.is_same(next))) continue;
    const Precise under = trial.basic(Op::subtract, next, step).middle();
    const Precise over = trial.apply(Op::min, trial.basic(Op::add, next, step).middle(), high);
    if (trial.compare(under, low) > 0 && is_below(under)) low = under;
    if (is_above(over)) high = over;
    break;
  }
  return new_ball(unknown_of(Op::kl_upper, p.origin(), level.origin()),
                  [&](mpfi_ptr out) { mpfi_union(out, &low.ball()->value, &high.ball()->value); });
}

Precise PreciseArithmetic::beta_quantile(Op op, const Precise& a, const Precise& b,
                                         const Precise& tail) {
  require_chance(tail);
  if (sign(a) <= 0 || sign(b) <= 0) throw NoValue();
  const bool is_upper = op == Op::beta_upper_quantile;
  if (sign(tail) == 0) return truth_value(is_upper);
  if (compare(tail, Rational(1)) == 0) return truth_value(!is_upper);
  const Enclosure result = banditcheck::apply(op, a.enclosure(), b.enclosure(), tail.enclosure());
  if (result.is_unknown()) throw NoValue();
  return new_ball(unknown_of(op, a.origin(), b.origin(), tail.origin()),
                  [&](mpfi_ptr out) { mpfi_interv_d(out, result.low, result.high); });
}

Precise PreciseArithmetic::apply(Op op, const Precise& a, const Precise& b, const Precise& c) {
  switch (op) {
    case Op::spread:
      return a;
    case Op::min:
      return compare(a, b) <= 0 ? a : b;
    case Op::max:
      return compare(a, b) >= 0 ? a : b;
    case Op::less:
      return truth_value(compare(a, b) < 0);
    case Op::less_equal:
      return truth_value(compare(a, b) <= 0);
    case Op::equal:
      return truth_value(compare(a, b) == 0);
    case Op::kl:
      return kl(a, b);
    case Op::kl_upper:
      return kl_upper(a, b);
    case Op::beta_quantile:
    case Op::beta_upper_quantile:
      return beta_quantile(op, a, b, c);
    default:
      break;
  }
  if (a.infinite() != 0 || b.infinite() != 0) return with_infinity(op, a, b);
  switch (op) {
    case Op::abs:
      return sign(a) < 0 ? basic(Op::subtract, {}, a) : a;
    case Op::floor:
      return floor(a);
    case Op::ceil:
      return basic(Op::subtract, {}, floor(basic(Op::subtract, {}, a)));
    case Op::power:
      return power(a, b);
    case Op::exp:
      return a.is_same({}) ? Rational(1) : through(mpfi_exp, op, a);
    case Op::log:
      if (sign(a) <= 0) throw NoValue();
      return logarithm(a);
    case Op::sqrt: {
      const int side = sign(a);
      if (side < 0) throw NoValue();
      if (const auto root = side == 0 ? Rational() : exact_root(a, 2)) return *root;
      return through(mpfi_sqrt, op, a);
    }
    default:
      return basic(op, a, b);
  }
}

}  // namespace banditcheck
