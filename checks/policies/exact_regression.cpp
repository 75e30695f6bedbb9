#include <banditcheck/checks/policies/exact_regression.hpp>

namespace banditcheck {

ExactRegression::ExactRegression(std::size_t size) : moment_(size) {
  while (products_.size() < size) products_.emplace_back(products_.size() + 1);
}

void ExactRegression::add(const Row& features, const Rational& total, Count plays) {
  for (std::size_t i = 0; i < features.size() && plays > 0; ++i) {
    moment_[i] += total * features[i];
    for (std::size_t j = 0; j <= i; ++j) products_[i][j] += plays * features[i] * features[j];
  }
}

// A is bordered with x and with the other vector v. Eliminating A leaves −vᵀA⁻¹x between them.
Precise ExactRegression::predict(const Precise& ridge, const Row& features, bool wants_mean,
                                 PreciseArithmetic& arithmetic) const {
  const std::size_t size = features.size();
  std::vector<std::vector<Precise>> lower;
  for (const Row& row : products_) {
    lower.emplace_back(row.begin(), row.end()).back() =
        arithmetic.apply(Op::add, row.back(), ridge);
  }
  for (const Row* border : {&features, wants_mean ? &moment_ : &features}) {
    lower.emplace_back(border->begin(), border->end());
    lower.back().resize(lower.size());
  }
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    for (std::size_t i = pivot + 1; i < lower.size(); ++i) {
      const Precise factor = arithmetic.apply(Op::divide, lower[i][pivot], lower[pivot][pivot]);
      for (std::size_t j = pivot + 1; j <= i; ++j)
        lower[i][j] = arithmetic.apply(Op::subtract, lower[i][j],
                                       arithmetic.apply(Op::multiply, factor, lower[j][pivot]));
    }
  }
  return arithmetic.apply(Op::subtract, {}, lower[size + 1][size]);
}

}  // namespace banditcheck
