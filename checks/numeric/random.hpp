#pragma once

#include <banditcheck/reference/rational.hpp>

#include <pcg_random.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace banditcheck {

/// A seeded random stream. It avoids the standard distributions, whose output differs between
/// standard libraries.
class Random {
 public:
  /// Streams with different arguments are unrelated.
  explicit Random(std::uint64_t seed, std::uint64_t topic = 0, std::uint64_t index = 0);

  std::uint64_t bits() { return engine_(); }
  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  /// Uniform on 0 … limit − 1.
  std::size_t below(std::size_t limit) { return engine_(limit); }
  Count binomial(Count trials, long double probability);
  /// With mean 0 and variance 1.
  double normal();
  /// Both parameters must be above 0.
  double beta(double a, double b);
  /// ln(x/(1 − x)) for such an x, which keeps its digits near 0 and 1.
  long double beta_log_odds(double a, double b);

  /// With scale 1. The shape must be above 0.
  double gamma(double shape);
  /// The logarithm of such a draw, which a small shape takes below the range of a double.
  long double log_gamma(double shape);

  template <class Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  /// The shape must be at least 1.
  double plain_gamma(double shape);

  pcg64 engine_;
};

/// A checksum of `bytes` that continues from `so_far`, the same on every machine.
std::uint64_t digest(std::string_view bytes, std::uint64_t so_far = 0);

}  // namespace banditcheck
