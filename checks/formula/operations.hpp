#pragma once

#include <banditcheck/checks/formula/syntax.hpp>
#include <cstdint>
#include <span>

namespace banditcheck {

/// What a compiled formula is made of. Stored digests hold these codes, so none may change.
enum class Op : std::uint8_t {
  number = 0,
  input = 1,
  add = 2,
  subtract = 3,
  multiply = 4,
  divide = 5,
  min = 6,
  max = 7,
  less = 8,
  less_equal = 9,
  equal = 10,
  choose = 11,
  sqrt = 12,
  abs = 13,
  /// Gives each action a copy of one value.
  spread = 14,
  floor = 15,
  ceil = 16,
  // From here on, each costs far more than a division.
  power = 17,
  log = 18,
  exp = 19,
  kl = 20,
  kl_upper = 21,
  beta_quantile = 22,
  /// beta_quantile(a, b, 1 − tail), which doubles would spoil for a tiny tail.
  beta_upper_quantile = 23,
  over_actions = 24,
  over_contexts = 25,
  draw_beta = 26,
  draw_normal = 27,
  draw_uniform = 28,
  draw_gamma = 29,
  /// One uniform for all actions, which a coin compares with its chance. That is the operand.
  draw_toss = 30,
  /// `shared.noise`. The operand is its variance.
  draw_noise = 31
};

inline bool is_arithmetic(Op op) { return op >= Op::add && op <= Op::divide; }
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
