#pragma once

#include <banditcheck/theorems/statement.hpp>

#include <memory>

namespace banditcheck {

/// A user's expression in T, K, Z, L, epsilon, min_gap, max_gap and s. Not for use by two threads.
class Formula {
 public:
  /// Throws `std::invalid_argument` with the position of a mistake.
  explicit Formula(const std::string& text);
  /// Throws `std::invalid_argument` unless the value is finite.
  double operator()(const Sizes& sizes) const;

 private:
  struct Parsed;
  std::shared_ptr<Parsed> parsed_;
};

}  // namespace banditcheck
