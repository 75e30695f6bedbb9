#include <algorithm>
#include <array>
#include <banditcheck/checks/formula/operations.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

std::span<const Function> functions() {
  using enum Op;
  static constexpr auto all = std::to_array<Function>({{"sqrt", 1, sqrt},
                                                       {"log", 1, log},
                                                       {"ln", 1, log},
                                                       {"log2", 1, log},
                                                       {"log10", 1, log},
                                                       {"exp", 1, exp},
                                                       {"abs", 1, abs},
                                                       {"min", Function::any_number, min},
                                                       {"max", Function::any_number, max},
                                                       {"floor", 1, floor},
                                                       {"ceil", 1, ceil},
                                                       {"kl", 2, kl},
                                                       {"kl_upper", 2, kl_upper},
                                                       {"beta_quantile", 3, beta_quantile},
                                                       {"sum_a", 1, over_actions, add},
                                                       {"max_a", 1, over_actions, max},
                                                       {"min_a", 1, over_actions, min},
                                                       {"sum_z", 1, over_contexts, add},
                                                       {"max_z", 1, over_contexts, max},
                                                       {"min_z", 1, over_contexts, min},
                                                       {"beta", 2, draw_beta},
                                                       {"normal", 2, draw_normal},
                                                       {"gamma", 2, draw_gamma},
                                                       {"coin", 1, draw_toss},
                                                       {"uniform", 0, draw_uniform}});
  return all;
}

const Function& function_in(const Syntax& call, const Strings& further_names) {
  const auto found = std::ranges::find(functions(), call.symbol, &Function::name);
  if (found == functions().end()) {
    Strings known = further_names;
    for (const Function& function : functions()) known.emplace_back(function.name);
    refuse("position {}: unknown function {}; {}", call.position, quote(call.symbol),
           suggest(call.symbol, known));
  }
  const bool takes_any = found->arguments == Function::any_number;
  if (takes_any ? call.operands.empty() : call.operands.size() != found->arguments) {
    refuse("position {}: {} takes {} argument(s), not {}", call.position, call.symbol,
           takes_any ? "one or more" : std::to_string(found->arguments), call.operands.size());
  }
  return *found;
}

Op operation_of(std::string_view infix) {
  constexpr std::array operations{Op::add, Op::subtract, Op::multiply, Op::divide, Op::power};
  return operations.at(std::string_view("+-*/^").find(infix));
}

}  // namespace banditcheck
