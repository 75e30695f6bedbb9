#include <banditcheck/reference/rational.hpp>

#include <mpfr.h>

#include <cmath>
#include <limits>
#include <stdexcept>

namespace banditcheck {

Rational::Rational(const Integer& numerator, const Integer& denominator)
    : value_(numerator, denominator) {
  if (denominator == 0) throw std::domain_error("division by zero");
  value_.canonicalize();
}

Rational Rational::from_double(double value) {
  if (!std::isfinite(value)) throw std::domain_error("not a finite number");
  Rational result;
  result.value_ = value;
  return result;
}

double Rational::to_double() const {
  // GMP's own conversion truncates, and would print 1/10 as 0.09999999999999999.
  MPFR_DECL_INIT(nearest, std::numeric_limits<double>::digits);
  mpfr_set_q(nearest, value_.get_mpq_t(), MPFR_RNDN);
  return mpfr_get_d(nearest, MPFR_RNDN);
}

Integer Rational::floor() const {
  Integer result;
  mpz_fdiv_q(result.get_mpz_t(), numerator().get_mpz_t(), denominator().get_mpz_t());
  return result;
}

Rational& Rational::operator+=(const Rational& other) {
  value_ += other.value_;
  return *this;
}

Rational& Rational::operator-=(const Rational& other) {
  value_ -= other.value_;
  return *this;
}

Rational& Rational::operator*=(const Rational& other) {
  value_ *= other.value_;
  return *this;
}

Rational& Rational::operator/=(const Rational& other) {
  if (other.sign() == 0) throw std::domain_error("division by zero");
  value_ /= other.value_;
  return *this;
}

Integer power(const Integer& base, unsigned long exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

}  // namespace banditcheck
