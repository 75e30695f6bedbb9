#include <banditcheck/theorems/term.hpp>

namespace banditcheck {

Term::Term(const Rational& constant) : text_(Integer(abs(constant.numerator())).get_str() + ".0") {
  if (constant.denominator() != 1)
    text_ = "(/ " + text_ + " " + constant.denominator().get_str() + ".0)";
  if (constant < 0) text_ = "(- " + text_ + ")";
}

Term Term::variable(const std::string& name) {
  Term term;
  term.text_ = name;
  term.variables_ = {name};
  return term;
}

Term Term::apply(const std::string& operation, const Term& a, const Term& b) {
  Term term = a;
  term.text_ = "(" + operation + " " + a.text_ + " " + b.text_ + ")";
  term.variables_.insert(b.variables_.begin(), b.variables_.end());
  return term;
}

Term larger(const Term& a, const Term& b) {
  Term term = Term::apply(">=", a, b);
  term.text_ = "(ite " + term.text_ + " " + a.text_ + " " + b.text_ + ")";
  return term;
}

}  // namespace banditcheck
