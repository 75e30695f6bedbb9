#include "support/generated/style.hpp"

#include <array>

namespace banditcheck::generated {
namespace {

/// (a inner b) outer c, where a and b commute and the outer operator can go with either.
Formula reassociated(const Formula& formula, Arithmetic arithmetic) {
  const std::string& outer = formula.head;
  const std::string& inner = formula.args[0].head;
  const Formula& a = formula.args[0].args[0];
  const Formula& b = formula.args[0].args[1];
  const Formula& c = formula.args[1];
  if (arithmetic == Arithmetic::kRegrouped) return {inner, {a, {outer, {b, c}}}};
  return {inner, {{outer, {a, c}}, b}};
}

Formula rearranged_formula(Formula formula, Arithmetic arithmetic) {
  const std::string& head = formula.head;
  std::vector<Formula>& args = formula.args;
  if (head == "sqrt" && args[0].head == "/") {
    const Formula above = rearranged_formula({"sqrt", {args[0].args[0]}}, arithmetic);
    const Formula below = rearranged_formula({"sqrt", {args[0].args[1]}}, arithmetic);
    return {"/", {above, below}};
  }
  for (Formula& arg : args) arg = rearranged_formula(arg, arithmetic);
  if (head == "/" && args[1].head == "*") {
    const std::size_t first = arithmetic == Arithmetic::kRegrouped ? 0 : 1;
    return {"/", {{"/", {args[0], args[1].args[first]}}, args[1].args[1 - first]}};
  }
  const bool long_product = (head == "*" || head == "/") && args[0].head == "*";
  const bool long_sum = (head == "+" || head == "-") && args[0].head == "+";
  return long_product || long_sum ? reassociated(formula, arithmetic) : formula;
}

template <typename Choice>
const char* words_for(Choice choice, const std::array<const char*, 3>& words) {
  return words.at(static_cast<std::size_t>(choice));
}

}  // namespace

Style draw_style(Dice& dice) {
  Style style;
  style.ties = dice.pick({Ties::kFirst, Ties::kLast, Ties::kRandom});
  style.least_played_first = dice.percent(50);
  style.arithmetic =
      dice.pick({Arithmetic::kAsWritten, Arithmetic::kRegrouped, Arithmetic::kReversed});
  style.running_mean = dice.percent(50);
  style.welford = dice.percent(50);
  style.statement = dice.pick({Statement::kNothing, Statement::kNothing, Statement::kChanceOfMove,
                               Statement::kEveryChance});
  return style;
}

std::string describe(const Style& style, const Definition& definition) {
  std::string text = words_for(style.ties, {"first of ties", "last of ties", "random ties"});
  if (style.least_played_first) text += ", least played first in a play phase";
  text += words_for(style.arithmetic,
                    {", arithmetic as written", ", arithmetic regrouped", ", arithmetic reversed"});
  text += style.running_mean ? ", running mean" : ", mean as sum/count";
  text += style.welford ? ", Welford's variance" : ", variance as E[x^2] - mean^2";
  if (definition.ridge) text += style.kept_inverse ? ", a kept inverse" : ", a fresh solve";
  if (definition.window)
    text += style.kept_window_total ? ", a window's total kept" : ", a window summed afresh";
  return text +
         words_for(style.statement, {"", ", states its move's chance", ", states every chance"});
}

Definition rearranged(Definition definition, Arithmetic arithmetic) {
  if (arithmetic == Arithmetic::kAsWritten) return definition;
  for (const Site& site : sites_of(definition)) {
    *site.formula = rearranged_formula(*site.formula, arithmetic);
  }
  return definition;
}

}  // namespace banditcheck::generated
