// Theorem 3.4, where the actions are the hard interventions on A.
#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {

Claims separation_decides_benignity_under_intervention() {
  using enum GraphTrial::Kind;
  const std::string benign = ": under 1% of random laws are not benign";
  const std::string not_benign = ": some law is not benign";
  return {{"3.4-if", "3.4", "[slides]",
           GraphTrial{"Z d-separates Y from A once the edges into A are cut" + benign,
                      laws_are_benign, Actions::hard, is_separated_after_intervention},
           GraphTrial{"Z meets every directed path from A to Y" + benign, laws_are_benign,
                      Actions::hard, intercepts_directed_paths}},
          {"3.4-only-if", "3.4", "[slides]",
           GraphTrial{"Z does not d-separate Y from A once the edges into A are cut" + not_benign,
                      some_law_is_not_benign, Actions::hard,
                      std::not_fn(is_separated_after_intervention)},
           GraphTrial{"Z does not d-separate Y from A in the uncut graph" + not_benign,
                      some_law_is_not_benign, Actions::hard, std::not_fn(is_separated)}}};
}

}  // namespace banditcheck
