#pragma once

#include <banditcheck/checks/policies/scores.hpp>

namespace banditcheck {

/// A tolerance in both number types.
struct Leeway {
  explicit Leeway(Rational amount = 0) : exact(std::move(amount)), rounded(exact.to_double()) {}

  Rational exact;
  double rounded;
};

/// Exact answers about one decision: from the scores where their error bound allows, and
/// otherwise from the position. Both must describe the same history.
struct Filter {
  const Scores& scores;
  Position position;

  /// The reference's move in `Phase::pooled` or `Phase::per_action`.
  [[nodiscard]] Action first_maximiser(Phase phase) const;
  /// Whether no index is more than `leeway` above that of `action`.
  [[nodiscard]] bool is_maximiser(Phase phase, Action action, const Leeway& leeway) const;
  /// Whether every margin of the test, with `leeway` added, is at least 0.
  [[nodiscard]] bool test_passes(const Leeway& leeway) const;
};

}  // namespace banditcheck
