#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

/// Finds what explains some runs. It is asked again as runs are added to them, and remembers what
/// it has ruled out. Its methods throw `OutOfTime`.
class Sieve {
 public:
  virtual ~Sieve() = default;

  /// The simplest explanations, with the roundest numbers that fit.
  virtual Diagnosis survivors(const Episodes& runs) = 0;
  /// Tells it that a judge has refuted one.
  virtual void strike(const Explanation& refuted) = 0;
  /// One of its survivors, with the range of each number.
  virtual Explanation with_ranges(const Explanation& found, const Episodes& runs) = 0;
  /// The policy under which the moves are least unlikely.
  virtual std::optional<Explanation> nearest(const Episodes& runs) = 0;
};

}  // namespace banditcheck
