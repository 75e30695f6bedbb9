// Steps the exact reference by hand. It links only banditcheck::reference.
#include <banditcheck/reference/policy.hpp>

#include <iostream>

int main() {
  using namespace banditcheck;
  const Table guess{Row{1, 0}, Row{Rational(1, 3), Rational(2, 3)}};
  Policy policy({.family = Family::c_ucb}, guess, /*horizon=*/100);
  policy.observe(/*action=*/0, /*context=*/1, /*reward=*/Rational(1, 2));
  std::cout << "next action: " << policy.choose() << '\n';
}
