#include <algorithm>
#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {
namespace {

using Patterns = std::map<std::string, Strings>;

// In these patterns X, Y and W are the operands, and IT is the whole.
const Patterns& wrong_names() {
  static const Patterns patterns{
      {"K", {"Z", "1", "K - 1"}},
      {"Z", {"K", "1"}},
      {"T", {"t", "T + 1"}},
      {"horizon", {"t", "completed", "T + 1"}},
      {"L", {"1", "log(t)", "log2(T)", "log10(T)", "L*L"}},
      {"t", {"T", "completed", "t + 1", "n"}},
      {"round", {"T", "completed", "t + 1", "n"}},
      {"completed", {"T", "t", "max(1, t - 2)", "n"}},
      {"n", {"n + 1", "n - 1", "t"}},
      {"total", {"mean", "n - total", "n"}},
      {"mean", {"total", "1 - mean"}},
      {"variance",
       {"sqrt(variance)", "mean*(1 - mean)", "variance*n/max(1, n - 1)", "variance*n",
        "variance + mean*mean"}},
      {"context.n", {"context.n + 1", "n", "t"}},
      {"context.total", {"context.mean", "total"}},
      {"context.mean", {"context.total", "mean"}},
      {"context.variance", {"sqrt(context.variance)", "variance"}},
      {"guess", {"frequency", "1/Z"}},
      {"frequency", {"guess"}},
      {"reward", {"1 - reward", "floor(reward)"}},
      {"played", {"1"}},
      {"seen", {"1"}},
      {"pending", {"0", "pending + 1"}},
      {"recent.n", {"n", "recent.n + 1"}},
      {"recent.total", {"total", "recent.mean"}},
      {"recent.mean", {"mean", "recent.total", "recent.total/max(1, n)"}},
      {"ridge.mean", {"mean", "shared.mean"}},
      {"ridge.width", {"shared.width", "1/sqrt(n + 1)"}},
      {"shared.mean", {"mean", "ridge.mean"}},
      {"shared.width", {"ridge.width", "1/sqrt(n + 1)"}},
      {"shared.noise", {"shared.noise*shared.width", "2*shared.noise"}},
      {"features.n", {"K", "1"}},
      {"probability", {"1", "1/K"}}};
  return patterns;
}

const Patterns& wrong_operations() {
  static const Patterns patterns{
      {"+", {"X - Y", "X", "Y"}},
      {"-", {"X + Y", "X", "-Y"}},
      {"*", {"X/Y", "X", "Y"}},
      {"/", {"X*Y", "X", "floor(IT)"}},
      {"^", {"X", "X*Y"}},
      {"&&", {"X || Y", "X", "Y"}},
      {"||", {"X && Y", "X", "Y"}},
      {"?", {"Y", "W", "X ? W : Y"}},
      {"sqrt", {"X"}},
      {"log", {"log10(X)", "log2(X)", "X"}},
      {"ln", {"log10(X)", "log2(X)", "X"}},
      {"log2", {"log(X)"}},
      {"log10", {"log(X)"}},
      {"exp", {"X", "2^X"}},
      {"abs", {"X", "X*X"}},
      {"min", {"max(X, Y)", "X", "Y"}},
      {"max", {"min(X, Y)", "X", "Y"}},
      {"floor", {"ceil(X)", "floor(X + 1/2)"}},
      {"ceil", {"floor(X)", "floor(X) + 1", "floor(X + 1/2)"}},
      {"kl", {"kl(Y, X)", "2*(X - Y)^2"}},
      {"kl_upper", {"X + sqrt(Y/2)", "min(1, X + sqrt(Y/2))", "kl_upper(X, 2*Y)", "X"}},
      {"beta_quantile", {"beta_quantile(Y, X, W)", "beta_quantile(X, Y, 1 - W)", "X/(X + Y)"}},
      {"beta", {"beta(Y, X)", "X/(X + Y)"}},
      {"normal", {"normal(X, Y*Y)", "normal(X, sqrt(Y))", "X"}},
      {"sum_z",
       {"max_z(X)", "sum_z(context.number < K ? X : 0)", "sum_z(context.number < Z - 1 ? X : 0)"}},
      {"max_z", {"min_z(X)", "sum_z(X)"}},
      {"min_z", {"max_z(X)"}},
      {"sum_a", {"max_a(X)", "X"}},
      {"argmax_a", {"argmax_a(-X)", "0"}},
      {"mod", {"X", "mod(X + 1, Y)", "floor(X/Y)"}},
      {"gamma", {"gamma(X, 1/Y)", "gamma(Y, X)", "X*Y"}},
      {"coin", {"coin(1 - X)", "uniform() < X", "0", "1"}},
      {"max_a", {"min_a(X)", "sum_a(X)", "X", "sum_a(action == 0 ? X : 0)"}},
      {"min_a", {"max_a(X)", "X", "sum_a(action == 0 ? X : 0)"}}};
  return patterns;
}

Syntax number_syntax(const Rational& value) { return parse_formula(exact_text(value)); }

std::vector<Syntax> wrong_numbers(const Rational& value) {
  if (value == 0) return {number_syntax(1)};
  std::vector<Syntax> numbers{number_syntax(2 * value), number_syntax(value / 2)};
  if (value.denominator() == 1)
    numbers.insert(numbers.end(), {number_syntax(value + 1), number_syntax(value - 1)});
  return numbers;
}

std::vector<Syntax> wrong_comparisons(const Syntax& formula) {
  static const Patterns others{{"<", {"<=", ">"}},  {"<=", {"<", ">="}},        {">", {">=", "<"}},
                               {">=", {">", "<="}}, {"==", {"!=", "<=", ">="}}, {"!=", {"=="}}};
  std::vector<Syntax> wrong;
  for (std::size_t i = 0; i < formula.relations.size(); ++i) {
    for (const std::string& relation : others.at(formula.relations[i]))
      wrong.emplace_back(formula).relations[i] = relation;
    wrong.push_back({Syntax::Kind::comparison,
                     "",
                     {formula.operands[i], formula.operands[i + 1]},
                     {formula.relations[i]}});
  }
  return wrong;
}

bool matches(const Syntax& formula, const Syntax& form, std::map<std::string, Syntax>& parts) {
  if (form.kind == Syntax::Kind::name &&
      (form.symbol == "X" || form.symbol == "Y" || form.symbol == "W")) {
    const auto [part, is_new] = parts.emplace(form.symbol, formula);
    return is_new || to_text(part->second) == to_text(formula);
  }
  return formula.is(form.kind, form.symbol) && formula.relations == form.relations &&
         std::ranges::equal(
             formula.operands, form.operands,
             [&](const Syntax& one, const Syntax& other) { return matches(one, other, parts); });
}

}  // namespace

bool names_word(const Syntax& formula, const std::string& word) {
  return formula.is(Syntax::Kind::name, word) ||
         std::ranges::any_of(formula.operands,
                             [&word](const Syntax& part) { return names_word(part, word); });
}

Syntax substitute(Syntax formula, const std::map<std::string, Syntax>& parts) {
  if (formula.kind == Syntax::Kind::name && parts.contains(formula.symbol))
    return parts.at(formula.symbol);
  for (Syntax& operand : formula.operands) operand = substitute(std::move(operand), parts);
  return formula;
}

Syntax from_pattern(std::string_view pattern, const std::map<std::string, Syntax>& parts) {
  return substitute(parse_formula(pattern), parts);
}

bool replace_matches(Syntax& formula, const std::vector<Replacement>& replacements) {
  for (const auto& [form, replacement] : replacements) {
    std::map<std::string, Syntax> parts;
    if (!matches(formula, form, parts)) continue;
    formula = substitute(replacement, parts);
    return true;
  }
  bool has_changed = false;
  for (Syntax& operand : formula.operands)
    has_changed = replace_matches(operand, replacements) || has_changed;
  return has_changed;
}

std::vector<Syntax> miswritings_of(const Syntax& formula, const Strings& own_names) {
  if (formula.kind == Syntax::Kind::number) return wrong_numbers(parse_rational(formula.symbol));
  if (formula.kind == Syntax::Kind::comparison) return wrong_comparisons(formula);
  if (formula.kind == Syntax::Kind::negation) return {formula.operands[0]};

  std::map<std::string, Syntax> parts{{"IT", formula}};
  for (std::size_t i = 0; i < std::min<std::size_t>(3, formula.operands.size()); ++i)
    parts[std::string(1, "XYW"[i])] = formula.operands[i];
  const Patterns& known = formula.kind == Syntax::Kind::name ? wrong_names() : wrong_operations();
  Strings patterns = known.contains(formula.symbol) ? known.at(formula.symbol) : Strings();
  std::vector<Syntax> wrong;
  if (formula.kind == Syntax::Kind::name && std::ranges::count(own_names, formula.symbol) > 0) {
    constexpr std::size_t most_confusions = 12;
    for (std::size_t i = 0; i < std::min(most_confusions, own_names.size()); ++i)
      wrong.push_back({Syntax::Kind::name, own_names[i]});
    patterns = {"2*IT", "IT + 1"};
  }
  if (formula.is(Syntax::Kind::infix, "*") && formula.operands[1].is(Syntax::Kind::call, "log")) {
    parts["W"] = formula.operands[1].operands[0];
    patterns.emplace_back("log(X*W)");
  }
  for (const std::string& pattern : patterns) wrong.push_back(from_pattern(pattern, parts));
  return wrong;
}

}  // namespace banditcheck
