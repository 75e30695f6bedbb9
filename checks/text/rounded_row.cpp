#include <algorithm>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/rounded_row.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {
namespace {

/// The power of ten of the last digit written.
long place_of_last_digit(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  const std::size_t point = text.find('.');
  const long exponent =
      mark == text.size() ? 0 : parse_rational(text.substr(mark + 1)).numerator().get_si();
  return exponent - (point < mark ? static_cast<long>(mark - point - 1) : 0);
}

/// The most by which rounding could have moved the sum, up or down.
Rational rounding_allowance(const Row& row,
                            const std::function<std::string_view(std::size_t)>& text_of_entry,
                            bool upward) {
  long finest_place = 0;
  long most_digits = 1;
  std::vector<const Rational*> decimals;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::string_view text = trim(text_of_entry(i));
    if (text.find('/') != std::string_view::npos) continue;  // A fraction is exact.
    decimals.push_back(&row[i]);
    finest_place = std::min(finest_place, place_of_last_digit(text));
    if (row[i] != 0)
      most_digits = std::max(most_digits, leading_place(row[i]) - place_of_last_digit(text) + 1);
  }
  Rational by_places;
  Rational by_digits;
  for (const Rational* entry : decimals) {
    if (*entry != 0 || !upward) by_places += power_of_ten(finest_place);
    if (*entry != 0) by_digits += power_of_ten(leading_place(*entry) - most_digits + 1);
  }
  return std::max(by_places, by_digits) / 2;
}

}  // namespace

bool rescale_to_one(Row& probabilities,
                    const std::function<std::string_view(std::size_t)>& text_of_entry) {
  Rational total;
  for (const Rational& probability : probabilities) total += probability;
  if (total == 1) return false;
  const Rational error = abs(total - 1);
  if (error > Rational(1, 1'000'000) &&
      (error > Rational(1, 100) ||
       error > rounding_allowance(probabilities, text_of_entry, total > 1))) {
    refuse("the probabilities sum to {:.9g}, not 1, which is more than rounding explains",
           total.to_double());
  }
  for (Rational& probability : probabilities) probability /= total;
  return true;
}

}  // namespace banditcheck
