#pragma once

#include <cstdint>
#include <string>

#include "support/generated/definition.hpp"
#include "support/generated/dice.hpp"

namespace banditcheck::generated {

enum class Ties : std::uint8_t { kFirst, kLast, kRandom };

/// a*b/c as written, as a*(b/c), or as (a/c)*b; and likewise for sums and roots.
enum class Arithmetic : std::uint8_t { kAsWritten, kRegrouped, kReversed };

enum class Statement : std::uint8_t { kNothing, kChanceOfMove, kEveryChance };

/// The ways in which correct programs for one definition differ.
struct Style {
  Ties ties = Ties::kFirst;
  /// Whether a `play` phase takes the least played before it turns to `ties`.
  bool least_played_first = false;
  Arithmetic arithmetic = Arithmetic::kAsWritten;
  bool running_mean = false;
  bool welford = true;
  Statement statement = Statement::kNothing;
  /// Rather than solving, or summing, afresh.
  bool kept_inverse = false;
  bool kept_window_total = false;
  /// Gives NaN for a close decision on fractions, and so for all that depends on one. Only the
  /// referee of a planted bug does.
  bool wary = false;
};

Style draw_style(Dice& dice);

/// Leaves out how it keeps what the definition does not have.
std::string describe(const Style& style, const Definition& definition);

/// The same definition in exact arithmetic, but one that rounds differently in doubles.
Definition rearranged(Definition definition, Arithmetic arithmetic);

}  // namespace banditcheck::generated
