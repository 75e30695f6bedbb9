#pragma once

#include <banditcheck/checks/conformance/mutants/derived.hpp>

namespace banditcheck {

/// A mistake in drawing a move, which no formula can express.
enum class DrawingSlip : std::uint8_t {
  none,
  last_action_left_out,
  leader_left_out,
  fresh_uniform_at_each_step,
  rounded_chances
};

/// A randomised policy file, perhaps with one mistake.
struct ChancePolicy {
  DerivedMutant formulas;
  DrawingSlip slip = DrawingSlip::none;
  /// No search may set it aside.
  bool must_be_excluded = false;
};

struct ChanceMutants {
  std::vector<ChancePolicy> mutants;
  Count only_in_strictness = 0;
};

/// Those of `derive_mutants`, the slips in drawing, and each `let` and `explore` changed by 15%.
/// With draws, only `epsilon`, `temperature` and `gamma` are changed so.
ChanceMutants derive_chance_mutants(const PolicyFile& policy, bool has_tolerance);

/// A `let` or an `explore` that is written as a number above 0, and that no `play` reads.
struct WrittenNumber {
  std::string place;
  /// The place, without "let: ".
  std::string name;
  double value;
};
std::vector<WrittenNumber> numbers_in(const CompiledPolicy& policy);

/// The policy with the formula at one place multiplied by a factor.
PolicyFile with_scaled(const CompiledPolicy& policy, const std::string& place, double factor);

}  // namespace banditcheck
