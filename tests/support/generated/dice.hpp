#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <numbers>
#include <random>
#include <vector>

namespace banditcheck::generated {

/// Draws made from the engine's raw output, since the standard distributions differ by library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t limit) { return static_cast<std::size_t>(bits() % limit); }
  bool percent(std::size_t chance) { return below(100) < chance; }

  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <typename T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  /// Never 0 or 1.
  double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }

  /// An index drawn by `chances`. Rounding never leads to one of chance zero.
  std::size_t follow(const std::vector<double>& chances) {
    double left = uniform();
    std::size_t last_possible = 0;
    for (std::size_t i = 0; i < chances.size() && left > 0; ++i) {
      if (chances[i] > 0) last_possible = i;
      left -= chances[i];
    }
    return last_possible;
  }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  double beta(double a, double b) {
    if (!(a > 0 && b > 0 && std::isfinite(a + b))) return std::nan("");
    const double first = gamma(a);
    return first / (first + gamma(b));
  }

  double gamma(double shape, double scale) {
    if (!(shape > 0 && scale > 0 && std::isfinite(shape + scale))) return std::nan("");
    return scale * gamma(shape);
  }

 private:
  /// Marsaglia and Tsang's method.
  double gamma(double shape) {
    if (shape < 1) {
      const double shrink = std::pow(uniform(), 1 / shape);
      return shrink * gamma(shape + 1);
    }
    const double d = shape - 1.0 / 3;
    while (true) {
      const double x = normal();
      const double root = 1 + x / std::sqrt(9 * d);
      const double v = root * root * root;
      if (v > 0 && std::log(uniform()) < x * x / 2 + d * (1 - v + std::log(v))) return d * v;
    }
  }

  std::mt19937_64 engine_;
};

}  // namespace banditcheck::generated
