#include <algorithm>
#include <array>
#include <banditcheck/checks/formula/syntax.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {
namespace {

class FormulaParser {
 public:
  explicit FormulaParser(std::string_view text) : text_(text) { move_past(0); }

  Syntax whole() {
    Syntax formula = choice().syntax;
    if (next_ < text_.size()) fail_expecting("an operator");
    return formula;
  }

 private:
  using Kind = Syntax::Kind;

  struct Part {
    Syntax syntax;
    std::size_t depth = 1;
  };

  template <class... Parts>
  [[nodiscard]] Part build(Kind kind, std::string_view symbol, std::size_t at,
                           Parts&&... operands) const {
    Part part{{kind, std::string(symbol), {}, {}, at + 1}};
    (adopt(part, std::forward<Parts>(operands)), ...);
    return part;
  }

  void adopt(Part& parent, Part child) const {
    parent.depth = std::max(parent.depth, child.depth + 1);
    if (parent.depth > deepest_formula)
      fail("past the limit of 1,000 operations within each other");
    parent.syntax.operands.push_back(std::move(child.syntax));
  }

  [[noreturn]] void fail(std::string_view cause) const {
    refuse("position {}: {}", next_ + 1, cause);
  }

  [[noreturn]] void fail_expecting(std::string_view expected) const {
    const std::string_view rest = text_.substr(next_);
    if (rest.empty()) fail(fmt::format("expected {}, but the formula ends", expected));
    if (rest.starts_with('=')) fail("write == to compare");
    if (rest.starts_with(',') && expected == "an operator")
      fail("a comma outside a function's arguments");
    if (rest.starts_with("and ") || rest.starts_with("or ") || rest.starts_with('&') ||
        rest.starts_with('|'))
      fail("write && for and, and || for or");
    if (rest.starts_with("if ")) fail("write a choice as condition ? this : that");
    const bool may_be_product =
        expected == "an operator" && (is_letter(rest.front()) || rest.front() == '(');
    fail(fmt::format("expected {}, found {}{}", expected, quote(rest.substr(0, 12)),
                     may_be_product ? "; write * to multiply" : ""));
  }

  static bool is_digit(char c) { return c >= '0' && c <= '9'; }
  static bool is_letter(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }
  [[nodiscard]] char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

  void move_past(std::size_t size) {
    next_ = std::min(text_.find_first_not_of(" \t\r\n\f\v", next_ + size), text_.size());
  }

  bool take(std::string_view mark) {
    const bool is_next = text_.substr(next_).starts_with(mark);
    if (is_next) move_past(mark.size());
    return is_next;
  }

  void expect(std::string_view mark) {
    if (!take(mark)) fail_expecting(fmt::format("'{}'", mark));
  }

  /// Takes the next operator if it binds so tightly. Empty otherwise.
  std::string_view take_operator(int binding) {
    constexpr std::array<std::string_view, 12> operators{
        "||", "&&", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/"};
    for (const std::string_view symbol : operators) {
      if (binding_of(symbol) == binding && take(symbol)) return symbol;
    }
    return {};
  }

  /// Bounds the parser's own recursion.
  Part nested(Part (FormulaParser::*read)()) {
    if (++nesting_ > deepest_brackets) fail("past the limit of 200 levels of nesting");
    Part part = (this->*read)();
    --nesting_;
    return part;
  }

  Part choice() {
    Part condition = operations(binding_of("||"));
    const std::size_t at = next_;
    if (!take("?")) return condition;
    Part then = nested(&FormulaParser::choice);
    expect(":");
    return build(Kind::choice, "?", at, std::move(condition), std::move(then),
                 nested(&FormulaParser::choice));
  }

  Part operations(int binding) {
    if (binding == binding_of("^")) return signed_power();
    Part left = operations(binding + 1);
    for (bool is_first = true;; is_first = false) {
      const std::size_t at = next_;
      const std::string_view symbol = take_operator(binding);
      if (symbol.empty()) return left;
      if (binding != binding_of("<")) {
        left = build(Kind::infix, symbol, at, std::move(left), operations(binding + 1));
        continue;
      }
      if (is_first) left = build(Kind::comparison, "", at, std::move(left));
      left.syntax.relations.emplace_back(symbol);
      adopt(left, operations(binding + 1));
    }
  }

  Part signed_power() {
    std::size_t at = next_;
    if (take("+")) return nested(&FormulaParser::signed_power);
    if (take("-")) return build(Kind::negation, "-", at, nested(&FormulaParser::signed_power));
    Part base = atom();
    at = next_;
    if (!take("^") && !take("**")) return base;
    return build(Kind::infix, "^", at, std::move(base), nested(&FormulaParser::signed_power));
  }

  Part atom() {
    if (take("(")) {
      Part inner = nested(&FormulaParser::choice);
      expect(")");
      return inner;
    }
    const bool is_number =
        is_digit(peek(next_)) || (peek(next_) == '.' && is_digit(peek(next_ + 1)));
    if (!is_number && !is_letter(peek(next_))) fail_expecting("a number, a name or '('");
    const std::size_t size = (is_number ? end_of_number() : end_of_name()) - next_;
    Part word = build(is_number ? Kind::number : Kind::name, text_.substr(next_, size), next_);
    move_past(size);
    if (is_number || !take("(")) return word;

    word.syntax.kind = Kind::call;
    if (take(")")) return word;
    do {
      adopt(word, nested(&FormulaParser::choice));
    } while (take(","));
    expect(")");
    return word;
  }

  [[nodiscard]] std::size_t end_of_digits(std::size_t at) const {
    while (is_digit(peek(at))) ++at;
    return at;
  }

  [[nodiscard]] std::size_t end_of_number() const {
    std::size_t end = end_of_digits(next_);
    if (peek(end) == '.') end = end_of_digits(end + 1);
    if (peek(end) != 'e' && peek(end) != 'E') return end;
    const std::size_t exponent = end + (peek(end + 1) == '+' || peek(end + 1) == '-' ? 2 : 1);
    return is_digit(peek(exponent)) ? end_of_digits(exponent) : end;
  }

  [[nodiscard]] std::size_t end_of_name() const {
    std::size_t end = next_;
    while (is_letter(peek(end)) || is_digit(peek(end)) ||
           (peek(end) == '.' && is_letter(peek(end + 1))))
      ++end;
    return end;
  }

  std::string_view text_;
  std::size_t next_ = 0;
  std::size_t nesting_ = 0;
};

}  // namespace

Syntax parse_formula(std::string_view text) {
  if (text.size() > longest_formula) refuse("past the limit of 20,000 characters");
  return FormulaParser(text).whole();
}

}  // namespace banditcheck
