#pragma once

#include <banditcheck/reference/rational.hpp>

#include <set>
#include <string>
#include <vector>

namespace banditcheck {

/// A real-valued expression in SMT-LIB, for the decision rules to be instantiated with. It has no
/// comparisons and no conversion to bool, so a rule cannot branch on one by mistake.
class Term {
 public:
  Term(const Rational& constant = 0);
  Term(int constant) : Term(Rational(constant)) {}
  Term(double) = delete;
  static Term variable(const std::string& name);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::set<std::string>& variables() const { return variables_; }

  friend Term operator+(const Term& a, const Term& b) { return apply("+", a, b); }
  friend Term operator-(const Term& a, const Term& b) { return apply("-", a, b); }
  friend Term operator*(const Term& a, const Term& b) { return apply("*", a, b); }
  friend Term larger(const Term& a, const Term& b);
  friend Term abs(const Term& a) { return larger(a, 0 - a); }

 private:
  static Term apply(const std::string& operation, const Term& a, const Term& b);

  std::string text_;
  std::set<std::string> variables_;
};

/// Margins, which hold when none is negative.
template <class Number>
using Facts = std::vector<Number>;

template <class Number>
Facts<Number> operator&(Facts<Number> first, const Facts<Number>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

template <class Number>
struct Implication {
  Facts<Number> given;
  Facts<Number> shown;
};

/// An implication to be proved for all real values of its variables.
struct Obligation {
  std::string name;
  Implication<Term> implication;
};

}  // namespace banditcheck
