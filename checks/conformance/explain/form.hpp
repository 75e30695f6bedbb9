#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

/// A number that an option can set: a `let` that is one, or a factor of a `let` such as
/// `10*sqrt(t)`.
struct Dial {
  std::string let;
  double written;
  /// Whether a `play` rule names it.
  bool counts_plays = false;
  /// For a factor: the formula of its `let`, with `_factor` in its place.
  std::optional<Syntax> factor_of = {};
  /// Whether a `play` rule depends on it at all. Every move is then legal if it is large enough.
  bool sets_quota = false;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string formula_with(const std::string& number) const;
  /// A step is the logarithm of a factor. A number that is written just below 1, such as a
  /// discount, moves by its odds.
  [[nodiscard]] double moved(double value, double step) const;
  [[nodiscard]] double step_between(double from, double to) const;
};

/// The first few, since a file may have hundreds.
std::vector<Dial> dials_in(const Definition& definition);

/// One for each dial.
using DialValues = std::vector<double>;

/// An explanation with some numbers left open.
struct Form {
  Explanation start;
  std::vector<Dial> dials = {};

  [[nodiscard]] DialValues written() const;
  /// For a trial, and with no name. Throws `std::invalid_argument` if that is no policy.
  [[nodiscard]] Mutant at(const DialValues& values) const;
  /// Under the name that a user would type. Absent if the policy does not take these values.
  [[nodiscard]] std::optional<Explanation> with(const DialValues& values) const;
};

/// With each number open that is no count of plays, and that its mistake has left as it was.
Form opened(Explanation start);

/// With each number open whose range is worth telling: those that were fitted, and a policy's
/// others.
Form opened_for_ranges(const Explanation& found);

}  // namespace banditcheck
