#include <banditcheck/checks/formats/option_formula.hpp>
#include <banditcheck/checks/formula/precise.hpp>
#include <banditcheck/checks/policies/name_scope.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <array>
#include <map>

namespace banditcheck {
namespace {

/// Counts may hold underscores, which formulas may not.
bool is_plain_number(std::string text) {
  std::erase(text, '_');
  try {
    parse_rational(text);
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

void require_only_horizon(const Syntax& formula) {
  const std::string& symbol = formula.symbol;
  if (formula.kind == Syntax::Kind::name && symbol != "T" && symbol != "horizon" && symbol != "L") {
    refuse("position {}: unknown name {}; an environment knows only the horizon T, and L = log(T)",
           formula.position, quote(symbol));
  }
  if (formula.kind == Syntax::Kind::call) {
    const Op op = function_in(formula).op;
    if (is_draw(op) || is_reduction(op))
      refuse("position {}: {} is not for environments", formula.position, symbol);
  }
  for (const Syntax& operand : formula.operands) require_only_horizon(operand);
}

class OptionFormula {
 public:
  explicit OptionFormula(GivenHorizon& horizon) : horizon_(horizon) {}

  /// Throws `NoValue`.
  Rational value_of(const Syntax& formula) {
    const Definition no_names;
    const Precise& value = at(NameScope(graph_, no_names, {}).compile(formula));
    if (arithmetic_.open_ties > 0)
      refuse(
          "a comparison or a rounding in it is too close to decide at 256 bits; write it more "
          "simply");
    if (!(value.enclosure().largest_size() < 1e50)) refuse("its size is past the limit of 1e50");
    if (value.is_fraction() && value.fraction().denominator() <= power(10, 100))
      return value.fraction();
    const Rational scale = power_of_ten(18);
    const Precise raised =
        arithmetic_.apply(Op::add, arithmetic_.apply(Op::multiply, value, scale), Rational(1, 2));
    const Precise whole = arithmetic_.apply(Op::floor, raised);
    if (!whole.is_fraction()) refuse("it cannot be computed to 18 decimals");
    return whole.fraction() / scale;
  }

 private:
  const Precise& at(NodeId id) {
    if (const auto known = known_.find(id); known != known_.end()) return known->second;
    return known_.emplace(id, compute(graph_[id])).first->second;
  }

  Precise compute(const GraphNode& node) {
    if (node.op == Op::number) return node.number;
    if (node.op == Op::input) return Rational(horizon_.get());
    const auto [a, b, c] = node.operands;
    if (node.op == Op::choose) return at(arithmetic_.sign(at(a)) != 0 ? b : c);
    std::array<Precise, 3> operands;
    for (std::size_t i = 0; i < node.arity; ++i) operands.at(i) = at(node.operands.at(i));
    if (node.op == Op::log && operands[0].is_fraction() && operands[0].fraction() > 0)
      return logarithm_of(operands[0].fraction());
    return arithmetic_.apply(node.op, operands[0], operands[1], operands[2]);
  }

  /// As a multiple of the logarithm of its least root, so that log10(1000) is known to be 3.
  Precise logarithm_of(const Rational& number) {
    if (number < 1) return arithmetic_.apply(Op::subtract, {}, logarithm_of(1 / number));
    const auto bits = static_cast<long>(mpz_sizeinbase(number.numerator().get_mpz_t(), 2));
    for (long degree = std::min(bits, 200L); degree > 1; --degree) {
      const Precise root = PreciseArithmetic().apply(Op::power, number, Rational(1, degree));
      if (root.is_fraction())
        return arithmetic_.apply(Op::multiply, Rational(degree), arithmetic_.apply(Op::log, root));
    }
    return arithmetic_.apply(Op::log, number);
  }

  GivenHorizon& horizon_;
  Graph graph_;
  PreciseArithmetic arithmetic_;
  std::map<NodeId, Precise> known_;
};

}  // namespace

Count GivenHorizon::get() {
  if (!horizon_) refuse("it depends on the horizon; give --horizon");
  was_used_ = true;
  return *horizon_;
}

std::string GivenHorizon::mention() const {
  return was_used_ && horizon_ ? " at T = " + short_count(*horizon_) : "";
}

std::string evaluate_option(const std::string& text, GivenHorizon& horizon) {
  if (is_plain_number(text)) return text;
  return at_place(quote(text), [&] {
    const Syntax formula = parse_formula(text);
    require_only_horizon(formula);
    try {
      return exact_text(OptionFormula(horizon).value_of(formula));
    } catch (const NoValue&) {
      refuse("a part of it has no value, as with a division by 0, a negative root or an overflow");
    }
  });
}

}  // namespace banditcheck
