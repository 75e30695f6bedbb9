#pragma once

#include <banditcheck/checks/policies/compiled_policy.hpp>

namespace banditcheck {

/// A `let` or an `explore` that stands for one plain number.
struct WrittenNumber {
  /// As "let: scale" or "phase 2: explore".
  std::string place;
  /// The place, without "let: ".
  std::string name;
  double value;
  /// Whether a `play` rule names it.
  bool counts_plays;

  [[nodiscard]] bool is_option() const { return name != place; }
};

std::vector<WrittenNumber> numbers_in(const Definition& definition);
/// The value of a number or a fraction as written.
std::optional<double> number_written(const Syntax& formula);
/// Whether the place is a `let` that only gives a word to another one's number, as `first` does in
/// `unseen=first`.
bool is_mere_word(const Definition& definition, const std::string& place);
/// The place, without "let: ".
std::string short_name_of(const std::string& place);

Definition with_formula(Definition definition, const std::string& place, const Syntax& formula);
/// The policy with the formula at one place multiplied by a factor. It is named for that change.
PolicyFile with_scaled(const CompiledPolicy& policy, const std::string& place, double factor);
/// The policy as it is with one more option, under the name that a user would type for that. Null
/// if the paper's policy does not take that value.
PolicyFile with_option(const CompiledPolicy& policy, const std::string& let,
                       const std::string& value);

}  // namespace banditcheck
