#include <fmt/format.h>
#include <banditcheck/checks/formula/syntax.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {
namespace {

int tightness(const Syntax& formula) {
  if (formula.kind == Syntax::Kind::choice) return 0;
  if (formula.kind == Syntax::Kind::comparison) return binding_of("<");
  if (formula.kind == Syntax::Kind::negation) return binding_of("*");
  return formula.kind == Syntax::Kind::infix ? binding_of(formula.symbol) : binding_of("^") + 1;
}

std::string bracketed_below(int least, const Syntax& formula) {
  return tightness(formula) < least ? "(" + to_text(formula) + ")" : to_text(formula);
}

}  // namespace

int binding_of(std::string_view infix) {
  if (infix == "||") return 1;
  if (infix == "&&") return 2;
  if (infix == "+" || infix == "-") return 4;
  if (infix == "*" || infix == "/") return 5;
  return infix == "^" ? 6 : 3;
}

std::string to_text(const Syntax& formula) {
  const auto& parts = formula.operands;
  const int own = tightness(formula);
  switch (formula.kind) {
    case Syntax::Kind::number:
    case Syntax::Kind::name:
      break;
    case Syntax::Kind::call: {
      Strings arguments;
      for (const Syntax& part : parts) arguments.push_back(to_text(part));
      return fmt::format("{}({})", formula.symbol, join(arguments, ", "));
    }
    case Syntax::Kind::negation:
      return "-" + bracketed_below(own + 1, parts[0]);
    case Syntax::Kind::infix: {
      const bool groups_right = formula.symbol == "^";
      return fmt::format("{0}{1}{2}{1}{3}", bracketed_below(groups_right ? own + 1 : own, parts[0]),
                         own < binding_of("*") ? " " : "", formula.symbol,
                         bracketed_below(groups_right ? own : own + 1, parts[1]));
    }
    case Syntax::Kind::comparison: {
      std::string text = bracketed_below(own + 1, parts[0]);
      for (std::size_t i = 1; i < parts.size(); ++i)
        text += fmt::format(" {} {}", formula.relations[i - 1], bracketed_below(own + 1, parts[i]));
      return text;
    }
    case Syntax::Kind::choice:
      return fmt::format("{} ? {} : {}", bracketed_below(1, parts[0]), bracketed_below(1, parts[1]),
                         to_text(parts[2]));
  }
  return formula.symbol;
}

}  // namespace banditcheck
