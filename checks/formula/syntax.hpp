#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace banditcheck {

/// A formula as it was written. One grammar serves policy files, bounds and hypotheses.
struct Syntax {
  enum class Kind : std::uint8_t { number, name, call, negation, infix, comparison, choice };

  Kind kind = Kind::number;
  /// The number, the name, the function or the operator.
  std::string symbol = "0";
  std::vector<Syntax> operands = {};
  /// Of a comparison: one between each two operands, as in a < b <= c.
  std::vector<std::string> relations = {};
  /// Of its symbol in the text, from 1.
  std::size_t position = 1;

  [[nodiscard]] bool is(Kind other_kind, std::string_view other_symbol) const {
    return kind == other_kind && symbol == other_symbol;
  }
};

inline constexpr std::size_t longest_formula = 20'000;
inline constexpr std::size_t deepest_brackets = 200;
/// A long sum is as deep as it has terms.
inline constexpr std::size_t deepest_formula = 1000;

/// Throws `std::invalid_argument` with the position and the cause.
Syntax parse_formula(std::string_view text);

/// Text that reads back as the same formula, with no needless brackets.
std::string to_text(const Syntax& formula);

/// How tightly an infix operator binds: from 1 for || to 6 for ^.
int binding_of(std::string_view infix);

}  // namespace banditcheck
