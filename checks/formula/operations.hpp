#pragma once

#include <banditcheck/checks/formula/syntax.hpp>
#include <cstdint>
#include <span>

namespace banditcheck {

/// What a compiled formula is made of.
enum class Op : std::uint8_t {
  number,
  input,
  add,
  subtract,
  multiply,
  divide,
  min,
  max,
  less,
  less_equal,
  equal,
  choose,
  sqrt,
  abs,
  /// Gives each action a copy of one value.
  spread,
  floor,
  ceil,
  // From here on, each costs far more than a division.
  power,
  log,
  exp,
  kl,
  kl_upper,
  beta_quantile,
  /// beta_quantile(a, b, 1 − tail), which doubles would spoil for a tiny tail.
  beta_upper_quantile,
  over_actions,
  over_contexts,
  draw_beta,
  draw_normal,
  draw_uniform
};

inline bool is_comparison(Op op) {
  return op == Op::less || op == Op::less_equal || op == Op::equal;
}
inline bool is_costly(Op op) { return op >= Op::power && op <= Op::beta_upper_quantile; }
inline bool is_reduction(Op op) { return op == Op::over_actions || op == Op::over_contexts; }
inline bool is_draw(Op op) { return op >= Op::draw_beta; }

struct Function {
  static constexpr std::size_t any_number = 99;

  std::string_view name;
  std::size_t arguments;
  Op op;
  /// What a reduction combines its terms with.
  Op fold = Op::add;
};

std::span<const Function> functions();

/// The function that `call` names. Throws `std::invalid_argument` if there is none, suggesting a
/// near name, or if the number of arguments is wrong.
const Function& function_in(const Syntax& call, const std::vector<std::string>& further_names = {});

/// The operation of +, -, *, / or ^.
Op operation_of(std::string_view infix);

}  // namespace banditcheck
