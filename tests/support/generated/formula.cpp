#include "support/generated/formula.hpp"

#include <cctype>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace banditcheck::generated {
namespace {

/// How tightly operators bind, loosest first.
enum Binding : std::uint8_t {
  kChoice,
  kEither,
  kBoth,
  kRelation,
  kSum,
  kProduct,
  kSign,
  kPower,
  kAtom
};

int binding_of(std::string_view head) {
  if (head == "?:") return kChoice;
  if (head == "||") return kEither;
  if (head == "&&") return kBoth;
  if (head == "==" || head == "!=" || head.starts_with('<') || head.starts_with('>'))
    return kRelation;
  if (head == "+" || head == "-") return kSum;
  if (head == "*" || head == "/") return kProduct;
  if (head == "negate") return kSign;
  return head == "^" || head == "**" ? kPower : kAtom;
}

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.';
}

class FormulaParser {
 public:
  explicit FormulaParser(std::string_view text) : rest_(text) { advance(); }

  Formula whole() {
    Formula formula = choice();
    expect("");
    return formula;
  }

 private:
  std::string advance() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    std::size_t length = 0;
    while (length < rest_.size() && is_word_character(rest_[length])) ++length;
    if (length == 0 && !rest_.empty()) {
      length = 1;
      for (const std::string_view pair : {"<=", ">=", "==", "!=", "&&", "||", "**"}) {
        if (rest_.starts_with(pair)) length = 2;
      }
    }
    std::string passed = std::exchange(token_, std::string(rest_.substr(0, length)));
    rest_.remove_prefix(length);
    return passed;
  }

  bool accept(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) throw std::logic_error("unexpected " + token_ + std::string(rest_));
  }

  Formula choice() {
    Formula condition = infix(kEither);
    if (!accept("?")) return condition;
    Formula taken = choice();
    expect(":");
    return {"?:", {std::move(condition), std::move(taken), choice()}};
  }

  Formula infix(int binding) {
    if (binding == kSign) return signed_power();
    Formula left = infix(binding + 1);
    for (bool first = true; binding_of(token_) == binding; first = false) {
      std::string head = advance();
      Formula right = infix(binding + 1);
      left = {std::move(head), {left, std::move(right)}, binding == kRelation && !first};
    }
    return left;
  }

  Formula signed_power() {
    if (accept("-")) return {"negate", {signed_power()}};
    Formula base = atom();
    if (binding_of(token_) != kPower) return base;
    std::string head = advance();
    return {std::move(head), {std::move(base), signed_power()}};
  }

  Formula atom() {
    if (accept("(")) {
      Formula inner = choice();
      expect(")");
      return inner;
    }
    Formula word{advance()};
    if (!accept("(") || accept(")")) return word;
    word.args.push_back(choice());
    while (accept(",")) word.args.push_back(choice());
    expect(")");
    return word;
  }

  std::string_view rest_;
  std::string token_;
};

std::string operand_text(const Formula& operand, int least_binding) {
  const std::string text = to_text(operand);
  return binding_of(operand.head) < least_binding ? "(" + text + ")" : text;
}

std::string call_text(const Formula& call) {
  if (call.args.empty()) return call.head == "uniform" ? "uniform()" : call.head;
  std::string text = call.head;
  for (const Formula& arg : call.args) {
    text += &arg == call.args.data() ? "(" : ", ";
    text += to_text(arg);
  }
  return text + ")";
}

}  // namespace

bool Formula::is_comparison() const { return binding_of(head) == kRelation; }

std::size_t Formula::operations() const {
  std::size_t count = args.empty() ? 0 : 1;
  for (const Formula& arg : args) count += arg.operations();
  return count;
}

Formula parse_formula(std::string_view text) { return FormulaParser(text).whole(); }

std::string to_text(const Formula& formula) {
  const auto& args = formula.args;
  const int binding = binding_of(formula.head);
  if (binding == kAtom) return call_text(formula);
  if (binding == kSign) return "-" + operand_text(args[0], kAtom);
  if (binding == kPower) {
    return operand_text(args[0], kAtom) + formula.head + operand_text(args[1], kAtom);
  }
  if (binding == kChoice) {
    return operand_text(args[0], kEither) + " ? " + operand_text(args[1], kEither) + " : " +
           to_text(args[2]);
  }
  const bool starts_chain = binding == kRelation && !formula.continues_chain();
  const std::string sign = binding == kProduct ? formula.head : " " + formula.head + " ";
  return operand_text(args[0], starts_chain ? kSum : binding) + sign +
         operand_text(args[1], binding + 1);
}

}  // namespace banditcheck::generated
