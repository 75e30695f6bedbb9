#include <algorithm>
#include <banditcheck/checks/numeric/random.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>

#include <boost/crc.hpp>
#include <boost/random/binomial_distribution.hpp>

#include <limits>
#include <random>

namespace banditcheck {
namespace {

// With 53 bits, Boost's binomial is biased at huge n and small np.
static_assert(std::numeric_limits<long double>::digits >= 64);

pcg64 seeded(std::uint64_t seed, std::uint64_t topic, std::uint64_t index) {
  std::seed_seq sequence{seed, seed >> 32, topic, topic >> 32, index, index >> 32};
  return {sequence};
}

/// Boost inverts too where so few successes are likely, but starts from pow(1 − p, n). At n = 10¹⁵
/// that errs by 3·10⁻⁵, and what the chances then lack goes to the far tail.
Count binomial_by_inversion(Count trials, long double probability, long double point) {
  const long double odds = probability / (1 - probability);
  long double chance = std::exp(static_cast<long double>(trials) * std::log1p(-probability));
  Count successes = 0;
  for (; point >= chance && chance > 0 && successes < trials; ++successes) {
    point -= chance;
    chance *= odds * static_cast<long double>(trials - successes) /
              static_cast<long double>(successes + 1);
  }
  return successes;
}

double standard_normal(pcg64& engine) {
  return boost::random::normal_distribution<double>()(engine);
}

}  // namespace

Random::Random(std::uint64_t seed, std::uint64_t topic, std::uint64_t index)
    : engine_(seeded(seed, topic, index)) {}

Count Random::binomial(Count trials, long double probability) {
  if (trials == 0 || probability <= 0) return 0;
  if (probability >= 1) return trials;
  const long double rarer = std::min(probability, 1 - probability);
  if (static_cast<long double>(trials + 1) * rarer < 11) {
    const Count draws =
        binomial_by_inversion(trials, rarer, boost::random::uniform_01<long double>()(engine_));
    return probability > 0.5L ? trials - draws : draws;
  }
  return boost::random::binomial_distribution<Count, long double>(trials, probability)(engine_);
}

double Random::normal() { return standard_normal(engine_); }

// Marsaglia and Tsang's method. Boost's own takes a tangent and two more functions for each try.
[[gnu::flatten]] double Random::plain_gamma(double shape) {
  const double centre = shape - 1.0 / 3;
  const double spread = 1 / std::sqrt(9 * centre);
  while (true) {
    const double x = standard_normal(engine_);
    const double root = 1 + spread * x;
    if (root <= 0) continue;
    const double cube = root * root * root;
    const double point = uniform();
    // The series of ln(root) shows that a try fails with a chance of at most
    // x⁴/(108·centre·(1 − |spread·x|)). Unlike their quick test, that falls as the shape grows.
    if ((x * x) * (x * x) < (1 - point) * (108 * centre) * (1 - std::abs(spread * x)) ||
        std::log(point) < x * x / 2 + centre * (1 - cube + std::log(cube)))
      return centre * cube;
  }
}

double Random::beta(double a, double b) {
  // A shape of 1 must take this way even if it was rounded down, so that a draw can be repeated.
  if (std::min(a, b) > 1 - 1e-6) {
    const double first = plain_gamma(a);
    return first / (first + plain_gamma(b));
  }
  return 1 / (1 + std::exp(static_cast<double>(-beta_log_odds(a, b))));
}

double Random::gamma(double shape) {
  return shape > 1 - 1e-6 ? plain_gamma(shape) : std::exp(static_cast<double>(log_gamma(shape)));
}

long double Random::log_gamma(double shape) {
  const double boosted = std::log(plain_gamma(shape + 1));
  return boosted + std::log(1 - uniform()) / static_cast<long double>(shape);
}

long double Random::beta_log_odds(double a, double b) {
  const long double first = log_gamma(a);
  return first - log_gamma(b);
}

std::uint64_t digest(std::string_view bytes, std::uint64_t so_far) {
  constexpr std::uint64_t ecma_polynomial = 0x42F0E1EBA9EA3693;
  boost::crc_optimal<64, ecma_polynomial, 0, 0, false, false> checksum(~so_far);
  checksum.process_bytes(bytes.data(), bytes.size());
  return checksum.checksum();
}

}  // namespace banditcheck
