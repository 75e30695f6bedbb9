#pragma once

#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/mutants/written_numbers.hpp>
#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>

namespace banditcheck {

struct FittedNumber {
  /// The roundest value that fits, as an option would have it.
  std::string value;
  /// Its ends do not fit, unless they are 0 or infinite.
  Interval range;
};

/// The values of one number of a deterministic policy, of the sign that it is written with, under
/// which every move of the runs is legal. It takes them to form one range. Throws `OutOfTime`.
std::optional<FittedNumber> fit_number(const Mutant& form, const WrittenNumber& number,
                                       const std::vector<Episode>& runs, const Terms& terms);

/// Candidates run in doubles, which cannot be held to an exact tolerance.
double tolerance_in_doubles(const CompiledPolicy& candidate, const Terms& terms);

}  // namespace banditcheck
