#pragma once

#include <banditcheck/checks/formula/syntax.hpp>
#include <banditcheck/theorems/statement.hpp>

namespace banditcheck {

/// A user's bound or hypothesis. It is computed in doubles, where x/0 is infinite.
class Bound {
 public:
  /// Throws `std::invalid_argument` with the position of a mistake.
  explicit Bound(std::string text);

  /// Throws `std::invalid_argument` unless the value is finite.
  double operator()(const Sizes& sizes) const;

 private:
  std::string text_;
  Syntax formula_;
};

}  // namespace banditcheck
