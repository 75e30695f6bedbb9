#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace banditcheck::generated {

struct Formula {
  /// A number as written, a name, a function, an operator, "negate" or "?:".
  std::string head;
  std::vector<Formula> args = {};
  /// A comparison that continues the one on its left, as the second does in a < b < c.
  bool chained = false;

  [[nodiscard]] bool is_number() const { return head[0] >= '0' && head[0] <= '9'; }
  [[nodiscard]] bool is_comparison() const;
  [[nodiscard]] bool continues_chain() const { return chained && args[0].is_comparison(); }
  [[nodiscard]] std::size_t operations() const;
};

Formula parse_formula(std::string_view text);

/// With only the brackets that the tree needs.
std::string to_text(const Formula& formula);

}  // namespace banditcheck::generated
