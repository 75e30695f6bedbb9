#include <algorithm>
#include <banditcheck/checks/pooling/graphs/digit_limit.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/reference/benign.hpp>

namespace banditcheck {
namespace {

/// Through a long chain an action's effect is tiny, so as many as fit with room to spare are kept.
constexpr long decimals_kept = 4000;

bool is_too_long(const Rational& chance) {
  return mpz_sizeinbase(chance.denominator().get_mpz_t(), 10) > limits::digits;
}

/// Equal chances stay equal, and none that was above 0 becomes 0.
Rational shortened(const Rational& chance) {
  static const Rational unit = power_of_ten(-decimals_kept);
  return chance == 0 ? chance : std::max(unit, (chance / unit + Rational(1, 2)).floor() * unit);
}

Row shortened(Row law) {
  Rational total;
  for (Rational& chance : law) total += chance = shortened(chance);
  *std::ranges::max_element(law) += 1 - total;
  return law;
}

}  // namespace

void fit_within_digit_limit(LabelledEnvironment& labelled) {
  const Environment& exact = labelled.environment;
  const auto has_long_chance = [](const Row& row) { return std::ranges::any_of(row, is_too_long); };
  const auto has_long_mean = [](const auto& row) {
    return std::ranges::any_of(row, is_too_long, &RewardLaw::mean);
  };
  if (std::ranges::none_of(exact.marginals(), has_long_chance) &&
      std::ranges::none_of(exact.rewards(), has_long_mean))
    return;

  Table marginals;
  for (const Row& row : exact.marginals()) marginals.push_back(shortened(row));
  RewardTable rewards = exact.rewards();
  for (auto& row : rewards) {
    for (RewardLaw& law : row) law = RewardLaw::bernoulli(shortened(law.mean()));
  }
  Environment rounded(std::move(marginals), std::move(rewards));
  if (is_benign(rounded) != is_benign(exact)) {
    refuse(
        "its numbers are past the limit of 10,000 digits, and rounding them would make it benign");
  }
  labelled.environment = std::move(rounded);
  labelled.notes.push_back(fmt::format(
      "the exact numbers are past the limit of 10,000 digits, and are rounded to {} decimals",
      with_commas(decimals_kept)));
}

}  // namespace banditcheck
